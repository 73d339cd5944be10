<?php

/**
 * The C++ core and its C interface, beside other native timers. Start it with bench/run, which builds bench/core.
 */

declare(strict_types=1);

namespace Chime\Bench;

require __DIR__ . '/harness/Suite.php';

function native(string $operation, string $library, int $count): float
{
    $program = getenv('CHIME_BENCH_CORE') . ($library === 'Go' ? '/timers-go' : '/timers');
    return Suite::measureWith([$program, $operation, $library, (string) $count]);
}

$go = is_file(getenv('CHIME_BENCH_CORE') . '/timers-go');
$tables = [
    'given' => ['The core, with the time passed in', array_fill_keys(['Chime', 'libev', 'libuv', 'Asio'], true)],
    'C++' => ['NativeTimer, reading the clock', ['C++' => true, 'Go' => $go]],
    'C' => ['The C interface, reading the clock', ['C' => true, 'Go' => $go]],
];
foreach ($tables as $table => [$title, $contenders]) {
    $suite = new Suite("$title: nanoseconds per operation", $contenders);
    foreach (Suite::isSmokeRun() ? [10_000] : [10_000, 1_000_000] as $count) {
        foreach (['arm', 'reset', 'stop', ...($table === 'given' ? ['fire'] : [])] as $operation) {
            $name = "$table: $operation, " . number_format($count);
            $suite->row($name, fn (string $library): float => native($operation, $library, $count));
        }
    }
    $suite->run($argv);
}

$suite = new Suite('Resets on each thread: nanoseconds per reset, over all', ['2 threads' => true, '1 thread' => true]);
$suite->row('C++', fn (string $threads): float => native('threads', 'C++', (int) $threads));
// Processes share nothing, so this is the most that the machine's cores allow.
$suite->row('C++, as processes', function (string $count): float {
    $command = escapeshellarg(getenv('CHIME_BENCH_CORE') . '/timers') . ' threads C++ 1';
    $outputs = array_map(fn (): mixed => popen($command, 'r'), range(1, (int) $count));
    return max(array_map(fn (mixed $output): float => (float) stream_get_contents($output), $outputs)) / (int) $count;
});
if (class_exists('parallel\Runtime')) {
    $suite->row('PHP', function (string $threads): float {
        $work = function (): void {
            for ($timers = []; count($timers) < 10_000;) {
                $timers[] = \Chime\after(60, 'time');
            }
            for ($i = 0; $i < 5_000_000; $i++) {
                $timers[mt_rand(0, 9_999)]->reset(mt_rand(60, 3600));
            }
        };
        $runtimes = array_map(fn (): object => new \parallel\Runtime(), range(1, (int) $threads));
        $start = hrtime(true);
        $futures = array_map(fn (object $runtime): object => $runtime->run($work), $runtimes);
        array_map(fn (object $runtime): mixed => $runtime->close(), $runtimes);
        return (hrtime(true) - $start) / (5_000_000 * count($runtimes));
    });
}
$suite->run($argv);
