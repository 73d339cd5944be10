--TEST--
A timer fires in busy code after a critical section in which a stopped timer would have been due
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

Chime\critical(function () {
    Chime\after(0.001, say('stopped'))->stop();
    spin(0.05);
});
interrupted_by(say('fired'));
?>
--EXPECT--
fired
