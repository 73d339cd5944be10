--TEST--
No callback takes a backtrace in a signal handler that runs just after a call with no frame has freed its operand
--EXTENSIONS--
pcntl
posix
--INI--
zend.exception_ignore_args=0
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

pcntl_async_signals(true);
pcntl_signal(SIGUSR1, function () use (&$handled) {
    spin(0.001);
    $handled++;
});
if (!$sender = fork()) {
    for ($parent = posix_getppid(); posix_kill($parent, SIGUSR1);) usleep(5000);
    exit;
}

// A string this long goes back to the system when it is freed.
Chime\on_error(counter($errors));
$ticker = Chime\every(0.0002, fn () => throw new Exception());
spin_until(function () use (&$handled, &$errors) {
    return !str_replace('abab', '', str_repeat('abab', 1 << 20)) && $handled >= 30 && $errors;
});
posix_kill($sender, SIGKILL);
echo "intact\n";
?>
--EXPECT--
intact
