--TEST--
A fatal error in the work leaves no deadline behind
--FILE--
<?php
use function Chime\{remaining, timeout};
require __DIR__ . '/timeouts.inc';

register_shutdown_function(function () {
    show('shutdown', remaining());
    spin(0.15);
    limited('own', forever(...), 0.01);
});
timeout(0.1, fn () => timeout(60, fn () => eval('class Twice {} class Twice {}')));
?>
--EXPECTF--
Fatal error: Cannot %s Twice%s
%Ashutdown: null
own: TimeoutException <- Cancelled
