<?php

/**
 * How late timers fire, and what they cost a process that has few or none. Start it with bench/run.
 */

declare(strict_types=1);

namespace Chime\Bench;

use Closure;
use ExcimerTimer;

use function Chime\after;
use function Chime\every;
use function Chime\sleep;

require __DIR__ . '/harness/Suite.php';

/**
 * The median of microseconds late, over random delays of 1 to 5 ms.
 *
 * @param Closure(int): int $fire takes microseconds, and gives the hrtime() at which it fired
 */
function lateness(Closure $fire): float
{
    mt_srand(1);
    for ($late = []; count($late) < (Suite::isSmokeRun() ? 20 : 300);) {
        [$micros, $start] = [mt_rand(1000, 5000), hrtime(true)];
        $late[] = ($fire($micros) - $start) / 1000 - $micros;
    }
    return Suite::median($late);
}

function whileBusy(string $contender): float
{
    $firedAt = 0;
    $note = function () use (&$firedAt): void {
        $firedAt = hrtime(true);
    };
    $excimer = $contender === 'Excimer' ? new ExcimerTimer() : null;
    $excimer?->setCallback($note);
    return lateness(function (int $micros) use (&$firedAt, $note, $excimer): int {
        $firedAt = 0;
        $excimer?->setInterval($micros / 1e6);
        $excimer === null ? after($micros / 1e6, $note) : $excimer->start();
        while ($firedAt === 0) {
        }
        $excimer?->stop();
        return $firedAt;
    });
}

/** @return array{int, int} the nanoseconds that these threads have run, and how often they were given a core */
function schedule(bool $mainToo): array
{
    $sum = [0, 0];
    foreach (glob('/proc/self/task/*') as $task) {
        [$ran, , $slices] = array_map(intval(...), explode(' ', file_get_contents("$task/schedstat")));
        $sum = $mainToo || basename($task) != getmypid() ? [$sum[0] + $ran, $sum[1] + $slices] : $sum;
    }
    return $sum;
}

/** A loop of usleep() shows what the system charges for the wake-ups alone. */
function tickerShare(string $contender, bool $busy): float
{
    $chime = $contender === 'Chime';
    $chime && every(0.01, fn () => null);
    $busy = $busy && $chime;
    [$before, $start] = [schedule(!$busy)[0], hrtime(true)];
    while (hrtime(true) < $start + 2e9) {
        $busy || ($chime ? sleep(2) : usleep(10_000));
    }
    return (schedule(!$busy)[0] - $before) / (hrtime(true) - $start) * 1e4;
}

/** @param list<string> $arguments */
function timePhp(string $contender, array $arguments): float
{
    $chime = $contender === 'Chime' ? ['-d', 'extension=' . getenv('CHIME_BENCH_MODULE')] : [];
    $start = hrtime(true);
    proc_close(proc_open([PHP_BINARY, '-n', ...$chime, ...$arguments], [1 => ['file', '/dev/null', 'w']], $pipes));
    return (hrtime(true) - $start) / 1e6;
}

$suite = new Suite('Busy code: microseconds late', ['Chime' => true, 'Excimer' => extension_loaded('excimer')]);
$suite->row('busy', whileBusy(...));
$suite->run($argv);

$suite = new Suite('A wait: microseconds late', ['Chime' => true, 'usleep' => true]);
$suite->row('waiting', fn (string $contender): float => lateness(function (int $micros) use ($contender): int {
    $contender === 'Chime' ? sleep($micros / 1e6) : usleep($micros);
    return hrtime(true);
}));
$suite->run($argv);

$suite = new Suite('A 100 Hz ticker: hundredths of a percent of a core', ['Chime' => true, 'usleep' => true]);
$suite->row('in a wait, all threads', fn (string $contender): float => tickerShare($contender, false));
$suite->row('busy, the monitor', fn (string $contender): float => tickerShare($contender, true));
$suite->run($argv);

$suite = new Suite('The monitor: wake-ups in a second', ['Chime' => true]);
$suite->row('wake-ups with no timer', function (): float {
    after(0.001, 'time')->wait();
    usleep(50_000);
    $before = schedule(false)[1];
    usleep(1_000_000);
    return schedule(false)[1] - $before;
});
$suite->run($argv);

$suite = new Suite('No timer pending: milliseconds', ['Chime' => true, 'stock' => true]);
$bench = dirname(PHP_BINARY, 2) . '/source/Zend/bench.php';
$jit = ['-dzend_extension=opcache', '-dopcache.enable_cli=1', '-dopcache.jit=tracing', '-dopcache.jit_buffer_size=64M'];
if (is_file($bench)) {
    $suite->row('Zend/bench.php', fn (string $php): float => timePhp($php, [$bench]));
    $suite->row('the same, tracing JIT', fn (string $php): float => timePhp($php, [...$jit, $bench]));
}
$suite->row('50,000 empty requests', fn (string $php): float => timePhp($php, ['--repeat', '50000', '-r', ';']));
$suite->run($argv);
