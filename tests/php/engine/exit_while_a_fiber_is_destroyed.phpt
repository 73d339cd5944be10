--TEST--
A callback ends the script though PHP is destroying a suspended fiber, which would swallow an exit()
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

$last = new OnDestruct(say('destructors still run'));
$fiber = new Fiber(function () {
    try {
        Fiber::suspend();
    } finally {
        Chime\after(0.001, fn () => exit("exit\n"));
        sleep(60);
    }
});
$fiber->start();
$fiber = null;
echo "the script went on\n";
?>
--EXPECT--
exit
destructors still run
