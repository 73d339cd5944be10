--TEST--
timeout() returns what the work returns, and passes its exceptions on
--FILE--
<?php
use function Chime\{remaining, timeout};
require __DIR__ . '/timeouts.inc';

function &reference() { static $value = [1]; return $value; }
show('values', timeout(60, fn () => [1, 'a']), timeout(60, function () {}), timeout(INF, fn () => 2), timeout(PHP_INT_MAX, 'pi') > 3);
$copy = timeout(60, 'reference');
$copy[] = 2;
show('reference', reference());
show('arguments', timeout(60, fn (...$all) => $all), timeout(grace: 2, work: fn () => 3, seconds: 60));
show('trampoline', timeout(60, [new class { function __call($name, $_) { return $name; } }, 'magic']));
limited('exception', fn () => throw new LogicException(), 60);
show('afterwards', remaining());
?>
--EXPECT--
values: [1,"a"] null 2 true
reference: [1]
arguments: [] 3
trampoline: "magic"
exception: LogicException
afterwards: null
