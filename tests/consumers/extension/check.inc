<?php
require __DIR__ . '/../../php/helpers.inc';

function check($what, $holds) {
    $holds || throw new Exception("not true: $what");
}

check('each thread has its constructed copy', [consumer_count(), consumer_count()] === [101, 102]);

check('a timer starts', consumer_start(false) === 0);
spin_until(fn () => consumer_ticks()['own'] >= 3);
foreach ([fn () => usleep(100000), fn () => Chime\sleep(0.1), fn () => fgets(popen('sleep 0.1', 'r'))] as $i => $wait) {
    $before = consumer_ticks()['own'];
    $wait();
    check("it ticks in wait $i", consumer_ticks()['own'] > $before + 2);
}
exec('sleep 0.05');
check('an ordinary timer is never stolen', consumer_ticks()['stolen'] === 0);

consumer_start(true);
spin_until(fn () => consumer_ticks()['own'] >= 3);
$before = consumer_ticks()['stolen'];
exec('sleep 0.1');
check('a stealable timer ticks while its owner is stuck', consumer_ticks()['stolen'] > $before + 2);
