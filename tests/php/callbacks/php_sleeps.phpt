--TEST--
PHP's four sleep functions run callbacks, last their full length and return as usual
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/../helpers.inc';

$ticks = 0;
$ticker = every(0.01, counter($ticks));
foreach ([
    'usleep' => [0.3, fn () => usleep(300_000)],
    'sleep' => [1, fn () => sleep(1)],
    'time_nanosleep' => [0.3, fn () => time_nanosleep(0, 300_000_000)],
    'time_sleep_until' => [0.299, fn () => time_sleep_until(microtime(true) + 0.3)],
] as $name => [$length, $sleep]) {
    [$ticks, $missed, $start] = [0, $ticker->missed(), hrtime(true)];
    show($name, $sleep());
    [$calls, $missed, $elapsed] = [$ticks, $ticker->missed() - $missed, (hrtime(true) - $start) / 1e9];
    at_least($length, $elapsed);
    // A sleep that ran no callback would be followed by a single one.
    $calls >= 3 && $calls + $missed >= $length * 50 || show('too few ticks', $calls, $missed);
}
?>
--EXPECT--
usleep: null
at least 0.3
sleep: 0
at least 1
time_nanosleep: true
at least 0.3
time_sleep_until: true
at least 0.299
