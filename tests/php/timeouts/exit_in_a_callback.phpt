--TEST--
exit() in a callback ends the interrupted work's deadline too
--FILE--
<?php
use function Chime\{after, remaining};
require __DIR__ . '/timeouts.inc';

register_shutdown_function(function () {
    show('shutdown', remaining());
    spin(0.15);
    limited('own', forever(...), 0.01);
});
limited('went on', function () { after(0.001, fn () => exit("exit\n")); forever(); });
?>
--EXPECT--
exit
shutdown: null
own: TimeoutException <- Cancelled
