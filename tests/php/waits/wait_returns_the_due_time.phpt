--TEST--
wait() returns the now() at which the timer was due, once
--FILE--
<?php
use function Chime\{now, timer};
require __DIR__ . '/../helpers.inc';

$before = now();
$timer = timer(0.02);
$after = now();
$due = $timer->wait();
var_dump($due >= $before + 0.02 - 1e-6, $due <= $after + 0.02 + 1e-6, now() >= $due);
show('spent', $timer->isPending(), $timer->wait(), $timer->stop());

$timer->reset(0.001);
$after = now();
spin(0.05);
var_dump($timer->wait() <= $after + 0.001 + 1e-6);
?>
--EXPECT--
bool(true)
bool(true)
bool(true)
spent: false null false
bool(true)
