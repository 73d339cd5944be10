<?php

declare(strict_types=1);

namespace Chime\Bench\Timers;

use Closure;
use LogicException;

/**
 * The measurements, the same for every library. Each returns nanoseconds per timer, or bytes for memory().
 *
 * Only the calls are timed. Work that a library puts off until its loop turns is done off the clock, and so is
 * dropping the handles, except in armAndStop(), which times a timer's whole life.
 */
final class Workload
{
    private int $fired = 0;
    private readonly Closure $callback;

    public function __construct(private readonly Library $library, private readonly int $count)
    {
        mt_srand(1);
        $this->callback = function (): void {
            $this->fired++;
        };
    }

    /** From no timers to the full count. */
    public function arm(): float
    {
        [$timers, $delays] = [$this->slots(), $this->farDelays()];
        $start = $this->startClock();
        $this->library->arm($timers, $delays, $this->callback);
        return $this->finish($start, $timers);
    }

    /** Each pending timer once, in random order, to a new random delay. */
    public function reset(): float
    {
        [$timers, $delays] = [$this->pending(), $this->farDelays()];
        $start = $this->startClock();
        $this->library->reset($timers, $delays, $this->callback);
        return $this->finish($start, $timers);
    }

    /** A timeout that is not needed, while the full count of other timers is pending. */
    public function armAndStop(): float
    {
        [$timers, $delays] = [$this->pending(), $this->farDelays()];
        $start = $this->startClock();
        $this->library->armAndStop($delays, $this->callback);
        return $this->finish($start, $timers);
    }

    /** Every pending timer, in random order. */
    public function stop(): float
    {
        $timers = $this->pending();
        $start = $this->startClock();
        $this->library->stop($timers);
        return $this->finish($start, []);
    }

    /** Timers that are all overdue when the clock starts, so that no waiting is timed. */
    public function fire(): float
    {
        [$timers, $delays] = [$this->slots(), $this->delays(0.001, 0.02)];
        $start = $this->library->hold(function () use (&$timers, $delays): int {
            $this->library->arm($timers, $delays, $this->callback);
            usleep(25_000);
            $this->expectFired(0);
            return $this->startClock();
        });
        $this->library->run();
        return $this->finish($start, [], $this->count);
    }

    /** Growth of the process, which counts native memory as well as PHP's. */
    public function memory(): float
    {
        [$timers, $delays] = [$this->slots(), $this->farDelays()];
        $before = self::residentBytes();
        $this->library->arm($timers, $delays, $this->callback);
        $this->library->settle();
        $bytes = self::residentBytes() - $before;
        $this->cleanUp($timers, 0);
        return $bytes / $this->count;
    }

    private static function residentBytes(): int
    {
        preg_match('/^VmRSS:\s*(\d+) kB/m', file_get_contents('/proc/self/status'), $match);
        return (int) $match[1] * 1024;
    }

    /** @return list<null> */
    private function slots(): array
    {
        return array_fill(0, $this->count, null);
    }

    /** @return list<int|float> */
    private function delays(float $shortest, float $longest): array
    {
        $delays = $this->slots();
        for ($i = 0; $i < $this->count; $i++) {
            $delays[$i] = $this->library->delay($shortest + ($longest - $shortest) * mt_rand() / mt_getrandmax());
        }
        return $delays;
    }

    /** @return list<int|float> delays that outlast the measurement */
    private function farDelays(): array
    {
        return $this->delays(60, 3600);
    }

    /** @return list<mixed> the handles, shuffled */
    private function pending(): array
    {
        $timers = $this->slots();
        $this->library->arm($timers, $this->farDelays(), $this->callback);
        $this->library->settle();
        shuffle($timers);
        return $timers;
    }

    private function startClock(): int
    {
        gc_collect_cycles();
        return hrtime(true);
    }

    /** @param list<mixed> $pending the timers that are left to stop */
    private function finish(int $start, array $pending, int $fired = 0): float
    {
        $elapsed = hrtime(true) - $start;
        $this->cleanUp($pending, $fired);
        return $elapsed / $this->count;
    }

    /** @param list<mixed> $pending */
    private function cleanUp(array $pending, int $fired): void
    {
        $this->library->stop($pending);
        // A timer that was not really stopped would fire here.
        $this->library->run();
        $this->expectFired($fired);
    }

    private function expectFired(int $expected): void
    {
        if ($this->fired !== $expected) {
            throw new LogicException("$this->fired timers fired instead of $expected");
        }
        $this->fired = 0;
    }
}
