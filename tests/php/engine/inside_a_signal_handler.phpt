--TEST--
Timers and timeouts work inside an asynchronous signal handler, and a deadline from outside does not lose the signal
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../timeouts/timeouts.inc';

function signal_after($seconds) { return sprintf('sleep %F; kill -USR1 %d', $seconds, getmypid()); }

pcntl_async_signals(true);
pcntl_signal(SIGUSR1, function () use (&$timer) {
    spin_until(fn () => !$timer->isPending());
    limited('inner', forever(...), 0.01);
    usleep(1000);
    echo "handler ends\n";
});

// No callback runs during proc_close(), so the signal and both alarms share one interrupt.
limited('shared interrupt', function () use (&$timer) {
    $timer = Chime\after(0.3, fn () => 0);
    proc_close(proc_open(signal_after(0.4), [], $pipes));
    forever();
}, 0.3);

// This is cut while it reads, and then waits for its child with the exception pending.
limited('cut call', fn () => exec(signal_after(0.4)), 0.3);

pcntl_signal(SIGUSR1, fn () => throw new LogicException());
$chain = explode(' <- ', chain(thrown(fn () => Chime\timeout(0.3, fn () => exec(signal_after(0.4))))));
show('handler throws', in_array(LogicException::class, $chain), in_array(Chime\TimeoutException::class, $chain));

pcntl_signal(SIGUSR1, fn () => exit("handler exits\n"));
limited('went on', fn () => exec(signal_after(0.4)), 0.3);
?>
--EXPECT--
inner: TimeoutException <- Cancelled
handler ends
shared interrupt: TimeoutException <- Cancelled
inner: TimeoutException <- Cancelled
handler ends
cut call: TimeoutException <- Cancelled
handler throws: true true
handler exits
