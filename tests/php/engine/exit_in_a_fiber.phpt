--TEST--
exit() in a callback that interrupts a fiber exits
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/../helpers.inc';

register_shutdown_function(say('shutdown'));
$fiber = new Fiber(function () {
    after(0.001, fn () => exit("exit\n"));
    spin_until(fn () => false);
});
$fiber->start();
echo "went on\n";
?>
--EXPECT--
exit
shutdown
