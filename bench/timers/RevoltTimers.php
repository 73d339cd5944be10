<?php

declare(strict_types=1);

namespace Chime\Bench\Timers;

use Closure;
use Revolt\EventLoop\Driver\StreamSelectDriver;

/** Revolt on its own timer queue. Left to choose, it would wrap ext-ev, which has a column already. */
final class RevoltTimers extends Library
{
    private StreamSelectDriver $loop;

    public function __construct()
    {
        require_once getenv('CHIME_BENCH_REVOLT');
        $this->loop = new StreamSelectDriver();
    }

    public static function isAvailable(): bool
    {
        return (bool) getenv('CHIME_BENCH_REVOLT');
    }

    public function arm(array &$timers, array $delays, Closure $callback): void
    {
        $loop = $this->loop;
        foreach ($delays as $i => $delay) {
            $timers[$i] = $loop->delay($delay, $callback);
        }
    }

    public function reset(array &$timers, array $delays, Closure $callback): void
    {
        $loop = $this->loop;
        foreach ($delays as $i => $delay) {
            $loop->cancel($timers[$i]);
            $timers[$i] = $loop->delay($delay, $callback);
        }
    }

    public function armAndStop(array $delays, Closure $callback): void
    {
        $loop = $this->loop;
        foreach ($delays as $delay) {
            $loop->cancel($loop->delay($delay, $callback));
        }
    }

    public function stop(array $timers): void
    {
        $loop = $this->loop;
        foreach ($timers as $timer) {
            $loop->cancel($timer);
        }
    }

    public function run(): void
    {
        $this->loop->run();
    }

    public function settle(): void
    {
        $this->loop->defer(fn () => $this->loop->stop());
        $this->loop->run();
    }
}
