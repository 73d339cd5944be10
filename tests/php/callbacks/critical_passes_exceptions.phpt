--TEST--
An exception leaves critical() unchanged, and the postponed callback still runs
--FILE--
<?php
use function Chime\{after, critical};
require __DIR__ . '/../helpers.inc';

$calls = 0;
$error = thrown(fn () => critical(function () {
    after(0, counter($GLOBALS['calls']));
    spin(0.002);
    throw new LogicException('from the work');
}));
spin_until(fn () => $GLOBALS['calls'] > 0);
show('caught', $error->getMessage(), $error->getPrevious(), $calls);
?>
--EXPECT--
caught: "from the work" null 1
