--TEST--
A deadline does not cancel an exit() that a slow destructor holds up
--FILE--
<?php
require __DIR__ . '/timeouts.inc';

Chime\FakeClock::start();
limited('exit', function () {
    $slow = new OnDestruct(function () {
        sleep(5);
        limited('inner', fn () => sleep(60));
        echo "destructor ends\n";
    });
    exit("exit\n");
}, 1, 1);
echo "the script went on\n";
?>
--EXPECT--
exit
inner: TimeoutException <- Cancelled
destructor ends
