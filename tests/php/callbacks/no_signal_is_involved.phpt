--TEST--
Callbacks need no signal, and Chime's own thread takes none
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/../helpers.inc';

$ticks = 0;
$ticker = every(0.001, counter($ticks));
spin_until(fn () => $GLOBALS['ticks'] > 0);

// If another thread took this signal, it would end the process.
pcntl_sigprocmask(SIG_BLOCK, [...range(1, 31), ...range(SIGRTMIN, SIGRTMAX)]);
posix_kill(getmypid(), SIGUSR1);
$ticks = 0;
spin_until(fn () => $GLOBALS['ticks'] >= 10);
var_dump(pcntl_sigwaitinfo([SIGUSR1]) === SIGUSR1);
?>
--EXPECT--
bool(true)
