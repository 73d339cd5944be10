--TEST--
A deadline ends Chime's waits and PHP's sleeps
--FILE--
<?php
use function Chime\{after, now, run, select, ticker, timeout, timer};
require __DIR__ . '/timeouts.inc';

$timer = timer(3600);
$pair = socket_pair();
$pending = after(3600, say('fired'));
$waits = [
    'Chime\sleep' => fn () => Chime\sleep(3600),
    'endless sleep' => fn () => Chime\sleep(INF),
    'wait' => $timer->wait(...),
    'select' => fn () => select([$timer, $pair[0]]),
    'run' => run(...),
    'ticker' => function () { foreach (ticker(3600) as $_); },
    'sleep' => fn () => sleep(3600),
    'usleep' => fn () => usleep(2000000000),
    'time_nanosleep' => fn () => time_nanosleep(3600, 0),
    'time_sleep_until' => fn () => time_sleep_until(time() + 3600),
];
$start = now();
foreach ($waits as $name => $wait) limited($name, $wait, 0.02);
at_least(0.2, now() - $start);
show('timers go on', $timer->isPending(), $pending->stop());
show('short sleep', timeout(60, fn () => sleep(0)));
?>
--EXPECT--
Chime\sleep: TimeoutException <- Cancelled
endless sleep: TimeoutException <- Cancelled
wait: TimeoutException <- Cancelled
select: TimeoutException <- Cancelled
run: TimeoutException <- Cancelled
ticker: TimeoutException <- Cancelled
sleep: TimeoutException <- Cancelled
usleep: TimeoutException <- Cancelled
time_nanosleep: TimeoutException <- Cancelled
time_sleep_until: TimeoutException <- Cancelled
at least 0.2
timers go on: true true
short sleep: 0
