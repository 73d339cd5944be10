<?php

declare(strict_types=1);

namespace Chime\Bench\Timers;

use Closure;

use function Chime\after;
use function Chime\critical;
use function Chime\run;
use function Chime\sleep;

/** Chime with its defaults, so every timer is preemptive. */
final class ChimeTimers extends Library
{
    public static function isAvailable(): bool
    {
        return extension_loaded('chime');
    }

    public function arm(array &$timers, array $delays, Closure $callback): void
    {
        foreach ($delays as $i => $delay) {
            $timers[$i] = after($delay, $callback);
        }
    }

    public function reset(array &$timers, array $delays, Closure $callback): void
    {
        foreach ($delays as $i => $delay) {
            $timers[$i]->reset($delay);
        }
    }

    public function armAndStop(array $delays, Closure $callback): void
    {
        foreach ($delays as $delay) {
            after($delay, $callback)->stop();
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
        run();
    }

    public function settle(): void
    {
        sleep(0);
    }

    public function hold(Closure $work): mixed
    {
        return critical($work);
    }
}
