--TEST--
exit() in the work exits, and its deadline does not reach the shutdown functions
--FILE--
<?php
use function Chime\{remaining, timeout};
require __DIR__ . '/timeouts.inc';

register_shutdown_function(function () {
    show('shutdown', remaining());
    spin(0.15);
    limited('own', forever(...), 0.01);
});
timeout(0.1, fn () => timeout(60, fn () => exit("exit\n")));
echo "went on\n";
?>
--EXPECT--
exit
shutdown: null
own: TimeoutException <- Cancelled
