--TEST--
exit() in a callback that interrupts a signal's handler in mid-expression does not crash
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../helpers.inc';
require __DIR__ . '/expressions.inc';

pcntl_async_signals(true);
pcntl_signal(SIGUSR1, fn () => [Chime\after(0.001, fn () => exit(7)), spin(0.02)]);
end_each_expression(function () {
    $child = getmypid();
    if (fork()) return;
    usleep(1000);
    posix_kill($child, SIGUSR1);
    posix_kill(getmypid(), SIGKILL);
});
?>
--EXPECT--
rope: 7
arguments: 7
temporaries: 7
silence: 7
finally: 7
objects: 7
generator: 7
internal calls: 7
