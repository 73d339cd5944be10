--TEST--
pcntl's asynchronous handlers arm timers, run inside callbacks and waits, and are cut by a deadline
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
use function Chime\{after, every, timeout};
require __DIR__ . '/../php/helpers.inc';

function raise($handler) {
    pcntl_signal(SIGUSR1, $handler);
    posix_kill(getmypid(), SIGUSR1);
}
pcntl_async_signals(true);
$ticker = every(0.001, counter($ticks));

raise(function () use (&$armed) { after(0.001, counter($armed)); });
spin_until(fn () => $GLOBALS['armed']);

interrupted_by(function () {
    raise(say('handled in a callback'));
    echo "the callback goes on\n";
});

$error = thrown(fn () => timeout(30, fn () => raise(fn () => throw new DomainException())));
show('a handler throws', $error::class, Chime\remaining());

pcntl_signal(SIGALRM, fn () => $ticker->stop());
pcntl_alarm(1);
Chime\run();
echo "a handler ended run()\n";

show('a handler is cut', thrown(fn () => timeout(0.02, fn () => raise(fn () => spin(30))))::class);
raise(say('signals still arrive'));
?>
--EXPECT--
handled in a callback
the callback goes on
a handler throws: "DomainException" null
a handler ended run()
a handler is cut: "Chime\\TimeoutException"
signals still arrive
