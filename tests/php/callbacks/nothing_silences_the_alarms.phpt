--TEST--
After any seeded mix of timers, critical sections, waits, fibers and fake clocks, busy code is still interrupted
--FILE--
<?php
use function Chime\{after, critical, every, timeout};
require __DIR__ . '/../helpers.inc';

function moment() { return mt_rand(1, 300) / 1e6; }

function act($depth, $in_fiber_blocker = false) {
    $more = fn () => act($depth - 1, $in_fiber_blocker);
    $nested = fn () => act($depth - 1, true);
    for ($left = mt_rand(1, 4); $left > 0; $left--) {
        $any = Chime\timers()[0] ?? null;
        try {
            match (mt_rand(0, $depth > 0 ? 23 : 11)) {
                0 => after(moment(), fn () => 0),
                1 => after(moment(), fn () => 0)->stop(),
                2 => after(moment(), fn () => throw new LengthException()),
                3 => every(moment(), fn ($timer) => mt_rand(0, 1) && $timer->stop()),
                4 => $any?->stop(),
                5 => $any?->reset(moment()),
                6 => spin(moment()),
                7 => usleep(mt_rand(1, 300)),
                8 => Chime\sleep(moment()),
                9 => Chime\select([Chime\timer(moment())], moment()),
                10 => read_in_vain(),
                11 => $GLOBALS['clock'] || timeout(moment(), fn () => spin_until(fn () => false)),
                12, 13, 23 => critical($more),
                14 => critical(fn () => throw new LengthException($more() ?? '')),
                15, 16 => timeout(moment(), $more),
                17 => timeout(3600, $more),
                18 => after(moment(), $nested),
                19 => $in_fiber_blocker || in_fiber($more),
                20 => with_fake_clock($more),
                21 => new OnDestruct($nested),
                22 => in_error_handler($more),
            };
        } catch (LengthException | Chime\TimeoutException) {
        }
    }
}

function read_in_vain() {
    $pair = socket_pair();
    stream_set_timeout($pair[0], 0, 100);
    fread($pair[0], 1);
}

function in_fiber($work) {
    $fiber = new Fiber(fn () => mt_rand(0, 1) ? critical(Fiber::suspend(...)) : timeout(3600, function () use ($work) {
        $work();
        Fiber::suspend();
    }));
    $fiber->start();
    $work();
    mt_rand(0, 1) && $fiber->resume();
}

function with_fake_clock($work) {
    global $clock;
    if ($clock) return;
    try {
        critical(fn () => $GLOBALS['clock'] = Chime\FakeClock::start());
        $work();
    } finally {
        critical(fn () => [$clock?->stop(), $GLOBALS['clock'] = null]);
    }
}

function in_error_handler($work) {
    try {
        set_error_handler(fn ($level, $message, $file, $line) => $work(), E_USER_NOTICE);
        trigger_error('notice');
    } finally {
        restore_error_handler();
    }
}

function cancels_busy_code($seconds, $before) {
    $work = fn () => [$before(), gc_collect_cycles(), spin_until(fn () => false)];
    return thrown(fn () => timeout($seconds, $work)) instanceof Chime\TimeoutException;
}

Chime\on_error(fn ($error) => $error instanceof LengthException || print($error));
$cancelled = 0;
$clock = null;
for ($seed = 1; $seed <= 200; $seed++) {
    mt_srand($seed);
    $seed % 2 ? act(3) : $cancelled += cancels_busy_code(0.002, fn () => act(3));
    gc_collect_cycles();
    spin_until(fn () => !Chime\timers());
    interrupted_by(fn () => 0);
    $cancelled += cancels_busy_code(0.0001, fn () => 0);
}
echo "$cancelled cancelled\n";
?>
--EXPECT--
300 cancelled
