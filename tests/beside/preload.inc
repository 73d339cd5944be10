<?php
// Leaves behind all that a script can.
function preloaded_work() { for (;;); }

final class Preloaded {
    const ROWS = ['a' => [1, 2.5, 'three']];
    static function tick() { $GLOBALS['ticks']++; }
}

$ticks = 0;
Chime\every(0.001, Preloaded::tick(...));
Chime\cron('* * * * * *', fn () => null);
Chime\after(3600, fn () => print("stale\n"));
$held = Chime\ticker(0.001);
Chime\on_error(fn () => print("stale\n"));
while ($ticks < 3);
try {
    Chime\timeout(0.002, 'preloaded_work');
} catch (Chime\TimeoutException) {
    $store = new Chime\ThreadStore();
    $store->set('rows', Preloaded::ROWS);
    $store->set('object', new ArrayObject([1]));
    $rows = $store->get('rows');
    define('KEPT', $rows);
    Chime\FakeClock::start()->advance(0.01);
    echo "preloaded\n";
}
