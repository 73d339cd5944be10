--TEST--
Timers and timeouts work inside an asynchronous signal handler, and a deadline from outside waits for its end
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../timeouts/timeouts.inc';

// No callback runs during exec(), so the signal and both alarms share one interrupt.
function signal_after($seconds) { exec(sprintf('sleep %F; kill -USR1 %d', $seconds, getmypid())); }

pcntl_async_signals(true);
pcntl_signal(SIGUSR1, function () use (&$timer) {
    spin_until(fn () => !$timer->isPending());
    limited('inner', forever(...), 0.01);
    usleep(1000);
    echo "handler ends\n";
});
limited('outer', function () use (&$timer) {
    $timer = Chime\after(0.3, fn () => 0);
    signal_after(0.4);
    forever();
}, 0.3);
?>
--EXPECT--
inner: TimeoutException <- Cancelled
handler ends
outer: TimeoutException <- Cancelled
