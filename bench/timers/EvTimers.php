<?php

declare(strict_types=1);

namespace Chime\Bench\Timers;

use Closure;
use Ev;
use EvTimer;

/** ext-ev on its default loop. */
final class EvTimers extends Library
{
    public static function isAvailable(): bool
    {
        return extension_loaded('ev');
    }

    public function arm(array &$timers, array $delays, Closure $callback): void
    {
        foreach ($delays as $i => $delay) {
            $timers[$i] = new EvTimer($delay, 0.0, $callback);
        }
    }

    public function reset(array &$timers, array $delays, Closure $callback): void
    {
        foreach ($delays as $i => $delay) {
            $timers[$i]->set($delay, 0.0);
        }
    }

    public function armAndStop(array $delays, Closure $callback): void
    {
        foreach ($delays as $delay) {
            (new EvTimer($delay, 0.0, $callback))->stop();
        }
    }

    public function stop(array $timers): void
    {
        foreach ($timers as $timer) {
            $timer->stop();
        }
    }

    public function run(): void
    {
        Ev::run();
    }

    public function settle(): void
    {
        Ev::run(Ev::RUN_NOWAIT);
    }
}
