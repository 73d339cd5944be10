--TEST--
The interrupt hook chains, so pcntl's asynchronous signals still arrive
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
use function Chime\{after, every};
require __DIR__ . '/../helpers.inc';

pcntl_async_signals(true);
pcntl_signal(SIGUSR1, counter($signals));
$ticker = every(0.001, fn () => null);
for ($signals = 0, $sent = 1; $sent <= 20; $sent++) {
    after(0.001, fn () => posix_kill(getmypid(), SIGUSR1));
    spin_until(fn () => $GLOBALS['signals'] === $sent);
}
echo "$signals signals\n";
?>
--EXPECT--
20 signals
