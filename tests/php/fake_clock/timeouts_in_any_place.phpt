--TEST--
In seeded nests of timeouts and clean-up code, every wait ends, no sleep is short and a timeout cuts its sleep on time
--FILE--
<?php
use function Chime\{after, critical, now, timeout};
require __DIR__ . '/../helpers.inc';

function moment() { return mt_rand(1, 30) / 10; }

function act($depth, $may_switch) {
    $more = fn () => act($depth - 1, $may_switch);
    $pinned = fn () => act($depth - 1, false);
    for ($left = mt_rand(1, 3); $left > 0; $left--) {
        try {
            match (mt_rand(0, $depth > 0 ? 17 : 2)) {
                0, 1 => sleep_in_full(),
                2 => cut_on_time(),
                3, 4, 5, 6, 7 => timeout(moment(), $more, [0, 0.5, 1, 5][mt_rand(0, 3)]),
                8 => critical($more),
                9 => after(moment(), $pinned),
                10 => $may_switch && in_fiber($more),
                11 => new OnDestruct($pinned),
                12 => (function () use ($more) { try { $more(); } finally { $more(); } })(),
                13 => (function () use ($more) { try { $more(); } catch (Chime\Cancelled) { $more(); } })(),
                14 => in_collector($pinned),
                15 => (function () use ($pinned) { try { yield; } finally { $pinned(); } })()->current(),
                16 => (function () use ($more) { yield $more(); })()->current(),
                17 => array_map($more, [1]),
            };
        } catch (Chime\TimeoutException) {
        }
    }
}

function sleep_in_full() {
    [$seconds, $start] = [moment(), now()];
    mt_rand(0, 1) ? usleep((int) round($seconds * 1e6)) : Chime\timer($seconds)->wait();
    now() - $start > $seconds - 1e-4 || print("seed $GLOBALS[seed]: a sleep was short\n");
}

// A callback may sleep too, and so make it late.
function cut_on_time() {
    [$fired, $seconds, $start] = [Chime\stats()['fired'], moment(), now()];
    try {
        timeout($seconds, fn () => sleep(1000));
    } catch (Chime\TimeoutException) {
    }
    $took = now() - $start;
    if ($fired !== Chime\stats()['fired']) return;
    abs($took - $seconds) < 1e-4 ? $GLOBALS['cuts']++ : print("seed $GLOBALS[seed]: a cut was not on time\n");
}

function in_fiber($work) {
    $fiber = new Fiber(fn () => timeout(moment(), fn () => [$work(), Fiber::suspend(), $work()]));
    $fiber->start();
    $work();
    mt_rand(0, 1) && $fiber->resume();
}

function in_collector($work) {
    $garbage = new stdClass();
    $garbage->cycle = [$garbage, new OnDestruct($work)];
    unset($garbage);
    gc_collect_cycles();
}

Chime\FakeClock::start();
for ($cuts = 0, $seed = 1; $seed <= 500; $seed++) {
    mt_srand($seed);
    act(4, true);
    gc_collect_cycles();
    Chime\run();
}
at_least(500, $cuts);
?>
--EXPECT--
at least 500
