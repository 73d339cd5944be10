--TEST--
A delay of zero or less is due at once, but does not run inside the call that armed it
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/../helpers.inc';

$callback = function () use (&$calls, &$inside) {
    $calls++;
    $inside += count(array_intersect(array_column(debug_backtrace(), 'function'), ['Chime\after', 'reset']));
};
foreach ([0, -1, -INF, PHP_INT_MIN] as $delay) {
    for ($calls = $inside = $i = 0; $i < 200; $i++) {
        $timer = after($delay, $callback);
        Chime\sleep(0);
        $timer->wait();
        $timer->reset($delay);
        spin_until(fn () => !$timer->isPending());
    }
    $cooperative = after($delay, $callback, preempt: false);
    show('due', $calls, $inside, $cooperative->remaining() == 0, $cooperative->stop());
}
?>
--EXPECT--
due: 400 0 true true
due: 400 0 true true
due: 400 0 true true
due: 400 0 true true
