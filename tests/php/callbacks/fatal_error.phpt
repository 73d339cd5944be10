--TEST--
A fatal error in a callback ends the script cleanly, with other timers pending
--FILE--
<?php
use function Chime\{after, every};
require __DIR__ . '/../helpers.inc';

register_shutdown_function(function () {
    after(3600, say('fired'))->stop();
    usleep(1000);
    echo "shutdown\n";
});
every(3600, say('ticked'));
after(0.001, fn () => eval('class Twice {} class Twice {}'));
spin_until(fn () => false);
?>
--EXPECTF--
Fatal error: Cannot %s Twice%s
%Ashutdown
