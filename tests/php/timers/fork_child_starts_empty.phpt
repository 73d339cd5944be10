--TEST--
A forked child starts with no timers and can arm its own
--EXTENSIONS--
pcntl
--DESCRIPTION--
In a child, LeakSanitizer would complain that it cannot find the parent's threads.
--ENV--
ASAN_OPTIONS=detect_leaks=0
--FILE--
<?php
use function Chime\{after, every, run, timer, timers};
require __DIR__ . '/../helpers.inc';

$ticks = 0;
$ticker = every(0.001, counter($ticks));
$waitable = timer(3600);
spin_until(fn () => $GLOBALS['ticks'] > 0);
in_child(function () use ($ticker, $waitable, &$ticks) {
    $ticks = 0;
    show('inherited', timers(), $ticker->isPending(), $waitable->stop(), $waitable->wait());
    $own = after(0.02, say('own timer in a loop'));
    spin_until(fn () => !$own->isPending());
    after(0.001, say('own timer in a wait'));
    run();
    show('ticks', $ticks);
    $ticker->reset();
    spin_until(fn () => $GLOBALS['ticks'] >= 3);
    in_child(fn () => after(0.001, say('grandchild'))->wait());
});
show('parent', count(timers()));
?>
--EXPECT--
inherited: [] false false null
own timer in a loop
own timer in a wait
ticks: 0
grandchild
child status 0
child status 0
parent: 2
