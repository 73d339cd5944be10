--TEST--
A period below the clock's resolution still ticks and lets the script go on
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/../helpers.inc';

$ticks = 0;
$ticker = every(1e-12, counter($ticks));
spin_until(fn () => $GLOBALS['ticks'] >= 10);
var_dump($ticker->stop(), $ticker->missed() > 0);
?>
--EXPECT--
bool(true)
bool(true)
