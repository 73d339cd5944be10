--TEST--
Every wait, PHP's sleeps too, jumps straight to the next deadline; waiting for I/O does not
--FILE--
<?php
use Chime\FakeClock;
use function Chime\{after, now, run, select, timer};
require __DIR__ . '/../helpers.inc';

FakeClock::start();
[$quiet, $peer] = socket_pair();
foreach ([
    'sleep' => fn () => sleep(3600),
    'usleep' => fn () => usleep(250000),
    'time_nanosleep' => fn () => time_nanosleep(7200, 500000000),
    'time_sleep_until' => fn () => time_sleep_until(microtime(true) + 86400),
    'Chime\sleep' => fn () => Chime\sleep(86400),
    'wait' => fn () => timer(600)->wait(),
    'select' => fn () => select([$quiet, timer(900)], 300),
    'run' => fn () => after(120, 'time') && run(),
    'a callback that sleeps' => fn () => after(1, fn () => sleep(9)) && run(),
    'fgets' => fn () => after(5, 'time') && stream_set_timeout($quiet, 0, 1000) && fgets($quiet),
] as $name => $wait) {
    $start = now();
    $wait();
    show($name, $name === 'time_sleep_until' ? round(now() - $start, -1) : round(now() - $start, 3));
}
?>
--EXPECT--
sleep: 3600
usleep: 0.25
time_nanosleep: 7200.5
time_sleep_until: 86400
Chime\sleep: 86400
wait: 600
select: 300
run: 120
a callback that sleeps: 10
fgets: 0
