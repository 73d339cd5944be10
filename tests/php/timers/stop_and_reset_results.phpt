--TEST--
stop() and reset() return true exactly when they prevented a firing
--FILE--
<?php
use function Chime\{after, critical, run};
require __DIR__ . '/../helpers.inc';

$calls = 0;
$timer = after(60, counter($calls));
show('reset pending', $timer->reset(60));
show('stop pending', $timer->stop(), $timer->isPending(), $timer->remaining());
show('stop stopped', $timer->stop());
show('reset stopped', $timer->reset(0.001));
run();
show('fired', $calls, $timer->isPending(), $timer->remaining());
show('stop spent', $timer->stop());
show('reset spent', $timer->reset());
run();
show('fired', $calls);
critical(function () use ($timer) {
    $timer->reset(0);
    spin(0.005);
    show('stop overdue', $timer->stop());
    $timer->reset(0);
    spin(0.005);
    show('reset overdue', $timer->reset(60));
});
Chime\sleep(0.01);
show('fired', $calls, $timer->isPending());
?>
--EXPECT--
reset pending: true
stop pending: true false null
stop stopped: false
reset stopped: false
fired: 1 false null
stop spent: false
reset spent: false
fired: 2
stop overdue: true
reset overdue: true
fired: 2 true
