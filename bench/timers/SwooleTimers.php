<?php

declare(strict_types=1);

namespace Chime\Bench\Timers;

use Closure;
use Swoole\Event;
use Swoole\Timer;

/** Swoole, told not to start a coroutine for each callback. */
final class SwooleTimers extends Library
{
    public function __construct()
    {
        swoole_async_set(['enable_coroutine' => false]);
    }

    public static function isAvailable(): bool
    {
        return extension_loaded('swoole');
    }

    public function arm(array &$timers, array $delays, Closure $callback): void
    {
        foreach ($delays as $i => $delay) {
            $timers[$i] = Timer::after($delay, $callback);
        }
    }

    public function reset(array &$timers, array $delays, Closure $callback): void
    {
        foreach ($delays as $i => $delay) {
            Timer::clear($timers[$i]);
            $timers[$i] = Timer::after($delay, $callback);
        }
    }

    public function armAndStop(array $delays, Closure $callback): void
    {
        foreach ($delays as $delay) {
            Timer::clear(Timer::after($delay, $callback));
        }
    }

    public function stop(array $timers): void
    {
        foreach ($timers as $timer) {
            Timer::clear($timer);
        }
    }

    public function run(): void
    {
        Event::wait();
    }

    public function delay(float $seconds): int
    {
        return (int) ceil($seconds * 1000);
    }
}
