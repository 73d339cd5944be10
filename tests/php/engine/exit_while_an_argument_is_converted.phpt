--TEST--
A callback ends the script from a destructor that runs as an argument is converted, where PHP would go on
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

final class Text {
    function __toString() { return 'text'; }
    function __destruct() {
        Chime\after(0.001, fn () => exit("exit\n"));
        sleep(60);
    }
}

function takes(string $text) { echo "the script went on\n"; }

$last = new OnDestruct(say('destructors still run'));
takes(new Text());
?>
--EXPECT--
exit
destructors still run
