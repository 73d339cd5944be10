--TEST--
Callbacks and timeouts take their backtraces safely in a signal handler that runs just after a call with no frame has freed its operand
--EXTENSIONS--
pcntl
posix
--INI--
zend.exception_ignore_args=0
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

pcntl_async_signals(true);
pcntl_signal(SIGUSR1, function () use (&$handled, &$uncut) {
    thrown(fn () => Chime\timeout(0.001, fn () => spin(2))) ? $handled++ : $uncut++;
});
$sender = keep_signalling(0.005);

// A string this long goes back to the system when it is freed.
Chime\on_error(counter($errors));
$ticker = Chime\every(0.0002, fn () => throw new Exception());
spin_until(function () use (&$handled, &$errors, &$uncut) {
    return !str_replace('abab', '', str_repeat('abab', 1 << 20)) && ($uncut > 1 || $handled >= 30 && $errors);
});
posix_kill($sender, SIGKILL);
pcntl_waitpid($sender, $status);
// Chime misses a signal that comes in the moment between its hook and pcntl's.
echo $uncut <= 1 ? "intact\n" : "$uncut timeouts did not cut\n";
?>
--EXPECT--
intact
