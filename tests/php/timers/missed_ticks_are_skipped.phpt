--TEST--
Missed ticks are skipped and counted, never run in a burst
--FILE--
<?php
use function Chime\{critical, every, now};
require __DIR__ . '/../helpers.inc';

$calls = 0;
$start = now();
$ticker = every(0.05, counter($calls));
critical(function () use ($ticker, &$held) {
    $held = now();
    spin(0.52);
});
spin_until(fn () => $ticker->missed() > 0);
$ticker->stop();
$ticks = floor((now() - $start) / 0.05);
at_least(9, $ticker->missed());
var_dump($calls >= 1, $calls + $ticker->missed() <= $ticks);
?>
--EXPECT--
at least 9
bool(true)
bool(true)
