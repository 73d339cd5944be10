<?php

/**
 * The cost of timer operations through PHP, beside other libraries. Start it with bench/run.
 */

declare(strict_types=1);

namespace Chime\Bench\Timers;

use Chime\Bench\Suite;

require __DIR__ . '/harness/Suite.php';
require __DIR__ . '/timers/Library.php';
foreach (glob(__DIR__ . '/timers/*.php') as $file) {
    require_once $file;
}

$libraries = [
    'Chime' => ChimeTimers::class,
    'ReactPHP' => ReactTimers::class,
    'Revolt' => RevoltTimers::class,
    'ext-ev' => EvTimers::class,
    'Swoole' => SwooleTimers::class,
];
$operations = ['arm' => 'arm', 'reset' => 'reset', 'arm+stop' => 'armAndStop', 'stop' => 'stop', 'fire' => 'fire'];

// Timers => rounds in one process. A small round is over in a millisecond, too short to stand alone.
$sizes = Suite::isSmokeRun() ? [10_000 => 3] : [10_000 => 15, 1_000_000 => 1];

$suite = new Suite(
    'Timers: nanoseconds per operation, and bytes per pending timer',
    array_map(fn (string $class): bool => $class::isAvailable(), $libraries),
);
foreach ($sizes as $count => $rounds) {
    foreach ($operations as $name => $method) {
        $measure = function (string $library) use ($libraries, $count, $rounds, $method): float {
            $workload = new Workload(new $libraries[$library](), $count);
            return Suite::median(array_map(fn (): float => $workload->$method(), range(1, $rounds)));
        };
        $suite->row("$name, " . number_format($count), $measure);
    }
}

// The process grows in steps too coarse for a small count.
$count = array_key_last($sizes);
$suite->row(
    'bytes, ' . number_format($count),
    fn (string $library): float => (new Workload(new $libraries[$library](), $count))->memory(),
);
$suite->run($argv);
