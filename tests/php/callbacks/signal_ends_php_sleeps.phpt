--TEST--
A real signal ends PHP's sleeps, which report what is left
--EXTENSIONS--
pcntl
--FILE--
<?php
use function Chime\{every, now};
require __DIR__ . '/../helpers.inc';

pcntl_signal(SIGUSR1, fn () => null);
// The signal repeats, since one that comes before a sleep or during a callback interrupts nothing.
$sender = proc_open(['sh', '-c', 'while kill -USR1 ' . getmypid() . '; do sleep 0.05; done 2>/dev/null'], [], $pipes);
$ticker = every(0.02, fn () => null);
$start = now();
$left = sleep(100);
show('sleep', $left > 50 && $left <= 100);
show('usleep', usleep(100_000_000));
$left = time_nanosleep(100, 0);
show('time_nanosleep', array_keys($left), $left['seconds'] > 50, $left['nanoseconds'] < 1e9);
show('ended early', now() - $start < 90);

// Stock PHP resumes this one after a signal.
$until = microtime(true) + 0.2;
show('time_sleep_until', time_sleep_until($until), microtime(true) >= $until - 1e-5);
proc_terminate($sender);
proc_close($sender);
?>
--EXPECT--
sleep: true
usleep: null
time_nanosleep: ["seconds","nanoseconds"] true true
ended early: true
time_sleep_until: true true
