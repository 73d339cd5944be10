<?php

/**
 * Chime's C interface, from another extension: the accessor macro, and how late stolen timers run.
 * Start it with bench/run, which builds bench/native/module.c.
 */

declare(strict_types=1);

namespace Chime\Bench;

use LogicException;

require __DIR__ . '/harness/Suite.php';

if (!extension_loaded('chime_bench')) {
    exit("\nThe C interface is measured only on thread-safe PHP.\n");
}

$access = new Suite(
    'Thread storage from a loaded library: nanoseconds per access',
    ['CHIMEG_STATIC' => true, 'pthread_getspecific' => true, 'TSRMG' => true],
);
$access->row('read one field', bench_access(...));
$access->run($argv);

$stealing = new Suite('1,000 stealable timers whose owner spins: microseconds late', ['Chime' => true]);
foreach (['one deadline' => 0, '1 ms apart' => 1_000_000] as $name => $apart) {
    $stealing->row("99th percentile, $name", function () use ($apart): float {
        $lateness = bench_steal($apart);
        if (count($lateness ?? []) !== 1000) {
            throw new LogicException('A timer did not run exactly once');
        }
        sort($lateness);
        return $lateness[989] / 1000;
    });
}
$stealing->run($argv);
