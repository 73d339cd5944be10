--TEST--
A forked child exits without waiting for the parent's timers, and the parent still ticks
--EXTENSIONS--
pcntl
--DESCRIPTION--
In a child, LeakSanitizer would complain that it cannot find the parent's threads.
--ENV--
ASAN_OPTIONS=detect_leaks=0
--FILE--
<?php
use function Chime\{after, every};
require __DIR__ . '/../helpers.inc';

$ticks = 0;
$ticker = every(0.002, counter($ticks));
after(3600, say('fired'));
spin_until(fn () => $GLOBALS['ticks'] > 0);
in_child(fn () => null);
$ticks = 0;
spin_until(fn () => $GLOBALS['ticks'] >= 3);
echo "the parent still ticks\n";
?>
--EXPECT--
child status 0
the parent still ticks
