--TEST--
A ticker that nobody reads keeps one tick and counts the rest as missed
--FILE--
<?php
use function Chime\{now, ticker};
require __DIR__ . '/../helpers.inc';

$start = now();
$ticker = ticker(0.02);
Chime\sleep(0.21);
$first = $ticker->wait();
$second = $ticker->wait();
$third = $ticker->wait();
var_dump($first < $second, $third - $start > 0.21);
at_least(8, $ticker->missed());
?>
--EXPECT--
bool(true)
bool(true)
at least 8
