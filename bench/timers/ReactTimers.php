<?php

declare(strict_types=1);

namespace Chime\Bench\Timers;

use Closure;
use React\EventLoop\StreamSelectLoop;

/** ReactPHP on its own timer queue. Left to choose, it would wrap ext-ev, which has a column already. */
final class ReactTimers extends Library
{
    private const SOURCE = '/usr/share/icinga-php/vendor/vendor/react/event-loop/src';

    private StreamSelectLoop $loop;

    public function __construct()
    {
        // The package's own autoloader pulls in dozens of other libraries.
        spl_autoload_register(function (string $class): void {
            require self::SOURCE . strtr($class, ['React\\EventLoop' => '', '\\' => '/']) . '.php';
        });
        $this->loop = new StreamSelectLoop();
    }

    public static function isAvailable(): bool
    {
        return is_dir(self::SOURCE);
    }

    public function arm(array &$timers, array $delays, Closure $callback): void
    {
        $loop = $this->loop;
        foreach ($delays as $i => $delay) {
            $timers[$i] = $loop->addTimer($delay, $callback);
        }
    }

    public function reset(array &$timers, array $delays, Closure $callback): void
    {
        $loop = $this->loop;
        foreach ($delays as $i => $delay) {
            $loop->cancelTimer($timers[$i]);
            $timers[$i] = $loop->addTimer($delay, $callback);
        }
    }

    public function armAndStop(array $delays, Closure $callback): void
    {
        $loop = $this->loop;
        foreach ($delays as $delay) {
            $loop->cancelTimer($loop->addTimer($delay, $callback));
        }
    }

    public function stop(array $timers): void
    {
        $loop = $this->loop;
        foreach ($timers as $timer) {
            $loop->cancelTimer($timer);
        }
    }

    public function run(): void
    {
        $this->loop->run();
    }

    public function settle(): void
    {
        $this->loop->futureTick($this->loop->stop(...));
        $this->loop->run();
    }
}
