--TEST--
critical() postpones an outer deadline, and a timeout inside it works
--FILE--
<?php
use function Chime\critical;
require __DIR__ . '/timeouts.inc';

limited('postponed', function () {
    critical(function () {
        critical(overrun(...));
        usleep(20000);
        Chime\sleep(0.02);
        echo "critical ends\n";
    });
    forever();
}, 0.1, 0.01);
limited('outer', function () {
    critical(function () {
        overrun();
        limited('inside', forever(...), 0.01);
        spin(0.01);
        echo "critical ends\n";
    });
    forever();
});
?>
--EXPECT--
critical ends
postponed: TimeoutException <- Cancelled
inside: TimeoutException <- Cancelled
critical ends
outer: TimeoutException <- Cancelled
