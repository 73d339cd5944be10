--TEST--
A callback timer outlives its handle; a waitable timer that nobody holds is freed
--FILE--
<?php
use function Chime\{after, run, ticker, timer, timers};
require __DIR__ . '/../helpers.inc';

$calling = WeakReference::create(after(0.01, say('fired'), preempt: false));
$waitable = WeakReference::create(timer(60));
$ticking = WeakReference::create(ticker(0.001));
gc_collect_cycles();
show('alive', $calling->get() !== null, $waitable->get() !== null, $ticking->get() !== null, count(timers()));
run();
show('alive', $calling->get() !== null, count(timers()));
?>
--EXPECT--
alive: true false false 1
fired
alive: false 0
