<?php

declare(strict_types=1);

namespace Chime\Bench\Timers;

use Closure;

/**
 * One timer library. Each method holds a whole loop, so that no adapter call is timed along with an operation.
 */
abstract class Library
{
    abstract public static function isAvailable(): bool;

    /**
     * Arms one timer per delay, and puts its handle under the delay's key.
     *
     * @param list<mixed> $timers
     * @param list<int|float> $delays
     */
    abstract public function arm(array &$timers, array $delays, Closure $callback): void;

    /**
     * Gives each timer a new delay. A library with no call for that cancels the timer and arms another.
     *
     * @param list<mixed> $timers
     * @param list<int|float> $delays
     */
    abstract public function reset(array &$timers, array $delays, Closure $callback): void;

    /** @param list<int|float> $delays */
    abstract public function armAndStop(array $delays, Closure $callback): void;

    /** @param list<mixed> $timers */
    abstract public function stop(array $timers): void;

    /** Returns once every timer has fired. */
    abstract public function run(): void;

    /** A delay in the unit that the library takes. */
    public function delay(float $seconds): int|float
    {
        return $seconds;
    }

    /** Lets a library that puts off its bookkeeping until its loop turns catch up. */
    public function settle(): void
    {
    }

    /** Calls the work, during which no timer may fire. */
    public function hold(Closure $work): mixed
    {
        return $work();
    }
}
