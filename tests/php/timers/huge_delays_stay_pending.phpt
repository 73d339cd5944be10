--TEST--
INF and huge delays saturate and stay pending
--FILE--
<?php
use function Chime\{after, every, timer};
require __DIR__ . '/../helpers.inc';

$timers = [];
foreach ([PHP_INT_MAX, INF, 1e300, 9.3e9] as $delay) {
    $timers[] = after($delay, say('fired'));
    $timers[] = every($delay, say('ticked'));
    $timers[] = timer($delay);
    $timers[] = $revived = after(60, say('fired after reset'));
    $revived->reset($delay);
}
Chime\sleep(0.02);
echo count(array_filter($timers, fn ($timer) => $timer->isPending() && $timer->remaining() > 1e9)), " pending\n";
echo count(array_filter($timers, fn ($timer) => $timer->stop())), " stopped\n";
?>
--EXPECT--
16 pending
16 stopped
