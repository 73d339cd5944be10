<?php

/**
 * Work that is easy to forget, at two sizes: a figure for each item should not grow. Start it with bench/run.
 */

declare(strict_types=1);

namespace Chime\Bench;

use Chime\FakeClock;
use Chime\ThreadStore;
use Chime\Timer;
use Closure;
use Fiber;

use function Chime\{after, run, select, timeout, timer};

require __DIR__ . '/harness/Suite.php';

/** Nanoseconds for each of `$count` items. */
function each(int $count, Closure $work): float
{
    $start = hrtime(true);
    $work();
    return (hrtime(true) - $start) / $count;
}

/** @return list<Timer> */
function pending(int $count, float $from = 60, float $to = 3600): array
{
    $callback = fn () => null;
    for ($timers = []; count($timers) < $count;) {
        $timers[] = after($from + ($to - $from) * mt_rand() / mt_getrandmax(), $callback);
    }
    return $timers;
}

function selectOver(int $count): float
{
    $cases = array_map(fn (): Timer => timer(3600), range(1, $count));
    $calls = intdiv(2_000_000, $count);
    return each($calls * $count, function () use ($cases, $count, $calls): void {
        for ($i = 0; $i < $calls; $i++) {
            $cases[mt_rand(0, $count - 1)]->reset(0);
            select($cases);
        }
    });
}

function waitFor(int $count): float
{
    return each($count, function () use ($count): void {
        foreach (array_map(fn (): Timer => timer(0), range(1, $count)) as $timer) {
            $timer->wait();
        }
    });
}

function resetEarlier(int $count): float
{
    $timers = pending($count, 1800);
    shuffle($timers);
    return each($count, function () use ($timers): void {
        foreach ($timers as $timer) {
            $timer->reset(mt_rand(60, 1700));
        }
    });
}

function oneDeadline(int $count): float
{
    FakeClock::start();
    pending($count, 60, 60);
    return each($count, run(...));
}

/** The longest that busy code stands still, in microseconds, while the timers come due. */
function longestPause(int $count): float
{
    $timers = pending($count, 1, 3);
    gc_collect_cycles();
    gc_disable();
    for ($longest = 0, $last = hrtime(true), $end = $last + 3e9; $last < $end; $last = $now) {
        $longest = max($longest, ($now = hrtime(true)) - $last);
    }
    return $longest / 1000;
}

function shutDown(int $count): float
{
    $code = '$f = fn () => 1; while ($argv[1]--) Chime\after(mt_rand(60, 3600), $f); echo hrtime(true);';
    $began = Suite::measureWith(['-r', $code, (string) $count], getenv('CHIME_BENCH_PHP'));
    return (hrtime(true) - $began) / $count;
}

function switchFibers(int $count): float
{
    $fibers = array_map(fn (): Fiber => new Fiber(timeout(...)), range(1, $count));
    foreach ($fibers as $fiber) {
        $fiber->start(3600, function (): void {
            for (;;) {
                Fiber::suspend();
            }
        });
    }
    return each(10 * $count, function () use ($fibers): void {
        foreach (array_merge(...array_fill(0, 10, $fibers)) as $fiber) {
            $fiber->resume();
        }
    });
}

function storeKeys(int $count): float
{
    $store = new ThreadStore();
    return each($count, function () use ($store, $count): void {
        for ($i = 0; $i < $count; $i++) {
            $store->set("key $i", $i, ttl: 3600);
            $store->get('key ' . mt_rand(0, $i));
        }
    });
}

$suite = new Suite('At two sizes: nanoseconds per item; the pause in microseconds', ['small' => true, '10x' => true]);
$million = Suite::isSmokeRun() ? 1000 : 100_000;
foreach (
    [
        'select, 2 cases' => [selectOver(...), 2],
        'select, 1,000 cases' => [selectOver(...), 1000],
        'timer and wait, 100,000' => [waitFor(...), $million],
        'reset earlier, 100,000' => [resetEarlier(...), $million],
        'one deadline, 100,000' => [oneDeadline(...), $million],
        'longest pause, 100,000' => [longestPause(...), $million],
        'shutdown, 100,000' => [shutDown(...), $million],
        'resume, 1,000 fibers' => [switchFibers(...), 1000],
        'set and get, 100,000 keys' => [storeKeys(...), $million],
    ] as $name => [$measure, $count]
) {
    $suite->row($name, fn (string $size): float => $measure($size === 'small' ? $count : 10 * $count));
}
$suite->run($argv);
