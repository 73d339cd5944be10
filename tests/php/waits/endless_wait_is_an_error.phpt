--TEST--
A wait that nothing could ever end is an Error, not a hang
--FILE--
<?php
use function Chime\{after, run, select, timer};
require __DIR__ . '/../helpers.inc';

$stopped = timer(60);
$stopped->stop();
echo 'no cases: ', get_debug_type(thrown(fn () => select([]))), "\n";
echo 'stopped case: ', get_debug_type(thrown(fn () => select([$stopped]))), "\n";

$calling = after(3600, say('fired'), preempt: false);
after(0, function () use ($calling) {
    echo 'run() in a callback: ', get_debug_type(thrown(run(...))), "\n";
    $calling->stop();
}, preempt: false);
run();

$timer = timer(3600);
after(0.002, $timer->stop(...), preempt: false);
echo 'stopped meanwhile: ', get_debug_type(thrown(fn () => select([$timer]))), "\n";

after(0.002, fn () => $stopped->reset(0), preempt: false);
show('revived meanwhile', select([$stopped]));
?>
--EXPECTF--
no cases: %SError
stopped case: %SError
run() in a callback: Error
stopped meanwhile: Error
revived meanwhile: 0
