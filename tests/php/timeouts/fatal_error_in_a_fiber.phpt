--TEST--
A fatal error in a fiber leaves none of any fiber's deadlines behind
--FILE--
<?php
use function Chime\{remaining, timeout};
require __DIR__ . '/timeouts.inc';

register_shutdown_function(function () {
    show('shutdown', remaining());
    spin(0.15);
    limited('own', forever(...), 0.01);
});
$suspended = new Fiber(fn () => timeout(0.1, fn () => Fiber::suspend()));
$suspended->start();
timeout(0.1, fn () => (new Fiber(fn () => timeout(0.1, fn () => eval('class Twice {} class Twice {}'))))->start());
?>
--EXPECTF--
Fatal error: Cannot %s Twice%s
%Ashutdown: null
own: TimeoutException <- Cancelled
