--TEST--
wait() on a callback timer returns after its callback ran
--FILE--
<?php
use function Chime\{after, every};
require __DIR__ . '/../helpers.inc';

var_dump(is_float(after(0.005, say('callback'), preempt: false)->wait()));
$calls = 0;
$ticker = every(0.005, counter($calls), preempt: false);
var_dump($ticker->wait() < $ticker->wait(), $calls >= 2);
?>
--EXPECT--
callback
bool(true)
bool(true)
bool(true)
