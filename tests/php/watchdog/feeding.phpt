--TEST--
reset() feeds a watchdog, and stop() and reset() say whether they prevented its signal
--EXTENSIONS--
pcntl
--DESCRIPTION--
In a child, LeakSanitizer would complain that it cannot find the parent's threads.
--ENV--
ASAN_OPTIONS=detect_leaks=0
--FILE--
<?php
use function Chime\{run, select, timers, watchdog};
require __DIR__ . '/../helpers.inc';

pcntl_async_signals(true);
pcntl_signal(SIGUSR1, counter($signals));
$dog = watchdog(60, SIGUSR1);
run();
show('fed', $dog->reset(), $dog->remaining() > 30, timers() === [$dog], $dog->stop(), $dog->stop(), $dog->reset());
echo thrown($dog->wait(...))->getMessage(), "\n", thrown(fn () => select([$dog]))->getMessage(), "\n";
echo thrown(fn () => watchdog(1, 0))->getMessage(), "\n", thrown(fn () => $dog->reset(NAN))->getMessage(), "\n";

in_child(fn () => show('child', $dog->isPending(), $dog->stop()));
$dog->reset(0.01);
spin_until(function () use (&$signals) { return $signals; });
show('fired', $signals, $dog->stop(), $dog->isPending(), timers());
?>
--EXPECTF--
fed: true true true true false false
A watchdog cannot be waited for
A watchdog cannot be waited for
Chime\watchdog(): Argument #2 ($signal) must be the number of a signal
Chime\Timer::reset(): Argument #1 ($seconds) must not be NAN
child: false false
child status 0
Chime: the watchdog set at %s was not reset for 10 ms; sending signal %d to process %d
fired: 1 false false []
