<?php

/**
 * What a timeout costs while it does not expire, and how late it lands when it does. Start it with bench/run.
 */

declare(strict_types=1);

namespace Chime\Bench\Timeouts;

use Chime\Bench\Suite;
use Chime\TimeoutException;
use Closure;

use function Chime\timeout;

require __DIR__ . '/harness/Suite.php';

/** Nanoseconds for one guarded call of an empty closure. */
function cost(string $contender, int $count): float
{
    $work = static fn (): int => 1;
    $start = hrtime(true);
    if ($contender === 'Chime') {
        for ($i = 0; $i < $count; $i++) {
            timeout(60.0, $work);
        }
    } else {
        for ($i = 0; $i < $count; $i++) {
            \pcntl_alarm(60);
            $work();
            \pcntl_alarm(0);
        }
    }
    return (hrtime(true) - $start) / $count;
}

/**
 * Microseconds from the deadline to the catch block, in rising order.
 *
 * @return non-empty-list<float>
 */
function delays(Closure $work, int $count): array
{
    $delays = [];
    while (count($delays) < $count) {
        $micros = mt_rand(1000, 2000);
        $start = hrtime(true);
        try {
            timeout($micros / 1e6, $work);
        } catch (TimeoutException) {
            $delays[] = (hrtime(true) - $start) / 1e3 - $micros;
        }
    }
    sort($delays);
    return $delays;
}

$workloads = [
    'arithmetic' => function (): never {
        for ($x = 1;; $x = ($x * 31 + 7) % 1_000_003) {
        }
    },
    'strings' => function (?object $none = null): never {
        for ($text = 'a';; $text = md5("$text-{$none?->name}-" . ($none ?? strrev($text)))) {
        }
    },
    'finally' => function (): never {
        for ($text = str_repeat('x', 10_000);;) {
            try {
                $text[0] = 'y';
            } finally {
                $text[1] = md5($text)[0];
            }
        }
    },
];
$scale = Suite::isSmokeRun() ? 1 : 20;

$costs = new Suite(
    'A timeout that does not expire: nanoseconds, with the call of the work',
    ['Chime' => true, 'pcntl_alarm' => function_exists('pcntl_alarm')],
);
$costs->row('enter and leave', fn (string $contender): float => cost($contender, 50_000 * $scale));

$landings = new Suite('A timeout in busy code: microseconds from the deadline to the catch block', ['Chime' => true]);
foreach ($workloads as $name => $work) {
    foreach (['median' => 0.5, '99%' => 0.99, 'worst' => 1.0] as $label => $share) {
        $count = 50 * $scale;
        $landings->row("$name, $label", fn (): float => delays($work, $count)[(int) ($share * ($count - 1))]);
    }
}

$costs->run($argv);
$landings->run($argv);
