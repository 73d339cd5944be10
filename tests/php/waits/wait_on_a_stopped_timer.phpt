--TEST--
wait() returns null if the timer is stopped, before or during the wait
--FILE--
<?php
use function Chime\{after, timer};
require __DIR__ . '/../helpers.inc';

$timer = timer(3600);
$timer->stop();
var_dump($timer->wait());
$timer->reset();
after(0.005, $timer->stop(...), preempt: false);
var_dump($timer->wait());
?>
--EXPECT--
NULL
NULL
