<?php

/**
 * The cost of ThreadStore's operations, beside APCu. Start it with bench/run.
 */

declare(strict_types=1);

namespace Chime\Bench\Store;

use Chime\Bench\Suite;
use Chime\ThreadStore;
use Closure;

require __DIR__ . '/harness/Suite.php';

$rows = fn (): array => array_map(
    fn (int $i): array => ['id' => $i, 'name' => "User $i", 'email' => "user$i@example.com", 'score' => $i / 8.0],
    range(1, 1000),
);

// Each of these repeats one call, so that no wrapper is in the figure. The loop itself is.
$store = new ThreadStore();
$calls = [
    'Chime' => [
        'set' => function (array $keys, mixed $value, ?int $ttl = null) use ($store): void {
            foreach ($keys as $key) {
                $store->set($key, $value, $ttl);
            }
        },
        'get' => function (array $keys) use ($store): void {
            foreach ($keys as $key) {
                $store->get($key);
            }
        },
    ],
    'APCu' => [
        'set' => function (array $keys, mixed $value, int $ttl = 0): void {
            foreach ($keys as $key) {
                \apcu_store($key, $value, $ttl);
            }
        },
        'get' => function (array $keys): void {
            foreach ($keys as $key) {
                \apcu_fetch($key);
            }
        },
    ],
];
$time = function (Closure $call, array $keys, mixed ...$arguments): float {
    $start = hrtime(true);
    $call($keys, ...$arguments);
    return (hrtime(true) - $start) / max(1, count($keys));
};
$median = fn (Closure $measure, int $rounds = 21): float => Suite::median(array_map($measure, range(1, $rounds)));

// One request: the time of its first get of the array, less that of the same code with no get.
if (PHP_SAPI === 'cli-server') {
    ['set' => $set, 'get' => $get] = $calls[$_GET['store']];
    if (isset($_GET['fill'])) {
        $set(['rows'], $rows());
        $set(['other'], ['x']);
    }
    $median(fn (): float => $time($get, ['other']), 5);
    $overhead = $median(fn (): float => $time($get, []), 5);
    echo $median(fn (): float => $time($get, ['rows']), 1) - $overhead;
    return;
}

$scale = Suite::isSmokeRun() ? 100 : 1;
$same = fn (int $count): array => array_fill(0, intdiv($count, $scale) + 1, 'some:key');
$million = function () use ($scale): array {
    $keys = array_map(fn (int $i): string => "key:$i", range(1, 1_000_000 / $scale));
    shuffle($keys);
    return $keys;
};

$suite = new Suite('Storage: nanoseconds per operation', ['Chime' => true, 'APCu' => extension_loaded('apcu')]);
$cases = [
    'int' => [fn (): int => 42, 20_000, []],
    'int with a TTL' => [fn (): int => 42, 20_000, [3600]],
    '100 bytes' => [fn (): string => str_repeat('x', 100), 20_000, []],
    '1,000 rows' => [$rows, 30, []],
];
foreach ($cases as $label => [$make, $count, $ttl]) {
    foreach (['get', 'set'] as $operation) {
        $measure = function (string $name) use ($calls, $time, $median, $same, $make, $count, $ttl, $operation): float {
            $value = $make();
            $calls[$name]['set']($keys = $same($count), $value, ...$ttl);
            return $median(fn (): float => $time($calls[$name][$operation], $keys, $value, ...$ttl));
        };
        $suite->row("$operation, $label", $measure);
    }
}
$suite->row('first get, 1,000 rows', function (string $name) use ($median, $scale): float {
    $command = 'exec ' . getenv('CHIME_BENCH_PHP') . ' -q -S 127.0.0.1:0 ' . escapeshellarg(__FILE__);
    $server = proc_open($command, [2 => ['pipe', 'w']], $pipes);
    try {
        preg_match('~http://[\d.:]+~', (string) fgets($pipes[2]), $url);
        file_get_contents("$url[0]/?store=$name&fill");
        return $median(fn (): float => (float) file_get_contents("$url[0]/?store=$name"), intdiv(200, $scale) + 1);
    } finally {
        proc_terminate($server);
        proc_close($server);
    }
});
$suite->row('set after get, 1,000 rows', function (string $name) use ($calls, $time, $median, $rows): float {
    $value = $rows();
    return $median(function () use ($calls, $time, $name, $value): float {
        $calls[$name]['get'](['rows']);
        return $time($calls[$name]['set'], ['rows'], $value);
    }, 201);
});
$suite->row('set, a million keys', fn (string $name): float => $time($calls[$name]['set'], $million(), 42));
$suite->row('get, a million keys', function (string $name) use ($calls, $time, $million): float {
    $calls[$name]['set']($million(), 42);
    return $time($calls[$name]['get'], $million());
});
$suite->row('replace, all still held', function (string $name) use ($store, $scale): float {
    $start = hrtime(true);
    for ($held = []; count($held) < 200_000 / $scale;) {
        $name === 'Chime' ? $store->set('key', 'value') : \apcu_store('key', 'value');
        $held[] = $name === 'Chime' ? $store->get('key') : \apcu_fetch('key');
    }
    return (hrtime(true) - $start) / count($held);
});
$suite->run($argv);
