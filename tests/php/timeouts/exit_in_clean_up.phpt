--TEST--
exit() during clean-up exits, and does not turn into a TimeoutException
--FILE--
<?php
use function Chime\remaining;
require __DIR__ . '/timeouts.inc';

register_shutdown_function(function () {
    show('shutdown', remaining());
    spin(0.15);
    limited('own', forever(...), 0.01);
});
limited('went on', function () { try { forever(); } finally { exit("exit\n"); } }, 0.1, 0.1);
?>
--EXPECT--
exit
shutdown: null
own: TimeoutException <- Cancelled
