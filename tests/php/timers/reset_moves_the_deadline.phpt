--TEST--
reset() moves a deadline either way, and null repeats the last duration
--FILE--
<?php
use function Chime\{after, critical, now, run};
require __DIR__ . '/../helpers.inc';

$timer = after(3600, function () use (&$fired) { $fired = now(); });
$start = now();
$timer->reset(0.02);
spin_until(fn () => !$timer->isPending());
at_least(0.02, $fired - $start);

critical(function () use ($timer, &$start) {
    $timer->reset(0.001);
    $start = now();
    $timer->reset(0.08);
});
run();
at_least(0.08, $fired - $start);

$start = now();
$timer->reset();
run();
at_least(0.08, $fired - $start);
?>
--EXPECT--
at least 0.02
at least 0.08
at least 0.08
