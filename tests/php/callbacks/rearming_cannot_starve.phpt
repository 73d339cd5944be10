--TEST--
A callback that keeps arming due timers does not starve the main code
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/../helpers.inc';

$calls = 0;
$again = function () use (&$again, &$calls) {
    $calls++;
    after(0, $again);
};
$again();
spin_until(fn () => $GLOBALS['calls'] > 100);
usleep(10_000);
echo "the main code finishes\n";
?>
--EXPECT--
the main code finishes
