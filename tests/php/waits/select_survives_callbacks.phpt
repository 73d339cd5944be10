--TEST--
select() survives a callback that closes its stream or drops its cases
--FILE--
<?php
use function Chime\{after, select, timer};
require __DIR__ . '/../helpers.inc';

[$near, $far] = socket_pair();
after(0.002, fn () => @fclose($near), preempt: false);
$result = thrown(fn () => select([$near], 0.05));
var_dump($result === null || $result instanceof Error);

$timer = timer(0.05);
$cases = ['held' => &$timer];
after(0.002, function () use (&$timer, &$cases) { $timer = $cases = null; }, preempt: false);
$result = thrown(fn () => select($cases, 0.2));
var_dump($result === null || $result instanceof Error, $timer);
?>
--EXPECT--
bool(true)
bool(true)
NULL
