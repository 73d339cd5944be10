--TEST--
With preempt: false, a callback runs only in Chime's own waits
--FILE--
<?php
use function Chime\{after, critical, run, select, timer};
require __DIR__ . '/../helpers.inc';

foreach ([
    'sleep' => fn () => Chime\sleep(0.001),
    'select' => fn () => select([timer(0.001)]),
    'run' => run(...),
    'wait' => fn () => timer(0.001)->wait(),
] as $name => $wait) {
    $calls = 0;
    after(0.001, counter($calls), preempt: false);
    spin(0.01);
    usleep(5000);
    time_nanosleep(0, 5_000_000);
    critical(fn () => null);
    $before = $calls;
    $wait();
    show($name, $before, $calls);
}
?>
--EXPECT--
sleep: 0 1
select: 0 1
run: 0 1
wait: 0 1
