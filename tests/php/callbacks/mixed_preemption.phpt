--TEST--
An overdue timer with preempt: false does not hold back a preemptive one
--FILE--
<?php
use function Chime\{after, run};
require __DIR__ . '/../helpers.inc';

after(0.001, say('cooperative'), preempt: false);
$preemptive = after(0.005, say('preemptive'));
spin_until(fn () => !$preemptive->isPending());
run();

// Armed inside a callback, all four are due when run() looks next, and so fire in deadline order.
after(0, function () {
    foreach ([1 => false, true, false, true] as $i => $preempt) {
        after(0, say($i), $preempt);
    }
}, preempt: false);
run();
?>
--EXPECT--
preemptive
cooperative
1
2
3
4
