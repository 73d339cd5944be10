--TEST--
A callback does not inherit @, and the interrupted code keeps it
--FILE--
<?php
use function Chime\{after, run};
require __DIR__ . '/../helpers.inc';

function silenced() {
    $level = error_reporting();
    interrupted_by(fn () => show('callback', error_reporting() === E_ALL));
    after(0.001, fn () => trigger_error('heard', E_USER_WARNING));
    usleep(20_000);
    run();
    show('interrupted', error_reporting() === $level, $undefined);
}
error_reporting(E_ALL);
@silenced();
show('afterwards', error_reporting() === E_ALL);
?>
--EXPECTF--
callback: true

Warning: heard in %s on line %d
interrupted: true null
afterwards: true
