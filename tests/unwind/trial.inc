<?php
// Runs one generated program again and again under interruptions, and checks what each run leaves behind.

final class Fault extends Exception {}

final class Trial {
    static $runs = 0, $cancellations = 0, $callbacks = 0, $exits = 0;
    const LONGEST = 600;  // checks; a sweep's cost is the square of this

    private $program, $blocks, $expected, $checks = 0;

    function __construct(private $seed, $file) {
        $writer = new ProgramWriter($seed);
        file_put_contents($file, $writer->write());
        $this->blocks = $writer->blocks;
        $this->program = require $file;
        $this->expected = $this->run(fn ($work) => $work());
    }

    /** Interrupts the program at each of its checks in turn. False if it is too long for that. */
    function step() {
        $this->run(fn ($work) => $this->stepped(0, 0, fn ($begin) => [$begin(), $work()][1]));
        if (($last = $this->checks) > self::LONGEST) return false;
        for ($at = 1; $at <= $last; $at++) {
            $this->check("a deadline at check $at", $this->deadline($at, 1, 3600));
            $this->check("graces that end from check $at on", $this->deadline($at, 4, 1e-9));
            $this->check("a callback that throws at check $at", fn ($work) => $this->stepped($at, 1, function ($begin) use ($work) {
                $timer = Chime\after(1e-6, fn () => throw new Oops());
                $begin();
                $result = $work();
                $timer->stop();
                return $result;
            }));
        }
        $this->exit_at(1 + crc32("$this->seed") % $last);
        return true;
    }

    /** Lets real deadlines fall into the program while it runs in a loop, hot enough for the JIT. */
    function race($count) {
        for ($i = 0; $i < $count; $i++) {
            $seconds = mt_rand(20, 200) / 1e6;
            $grace = $i % 4 ? 3600 : 1e-5;
            $this->check("a deadline of $seconds s with a grace of $grace s", function ($work) use ($seconds, $grace) {
                // The JIT also checks where it leaves a trace, which can be at a constructor's return, and PHP does not
                // destruct an object whose constructor threw.
                Ledger::$excused = $grace > 1 ? 1 : INF;
                $due = Chime\now() + $seconds;
                // The program may swallow Cancelled, so the loop needs an end of its own.
                return Chime\timeout($seconds, function () use ($work, $due) {
                    do $result = $work(); while ($result === $this->expected && Chime\now() < $due + 0.0005);
                    return $result;
                }, $grace);
            });
        }
        return true;
    }

    private function stepped($at, $passes, $body) {
        stepper_hold();
        try {
            return $body(fn () => stepper_count($at, $passes, 1 + ($at + $this->seed) % 7));
        } finally {
            $this->checks = stepper_stop();
        }
    }

    private function deadline($at, $passes, $grace) {
        return fn ($work) => $this->stepped($at, $passes, function ($begin) use ($work, $grace) {
            return Chime\timeout(1e-6, fn () => [$begin(), $work()][1], $grace);
        });
    }

    private function exit_at($at) {
        if (!function_exists('pcntl_fork') || getenv('USE_TRACKED_ALLOC')) return;  // LeakSanitizer cannot follow a fork
        if (!$child = pcntl_fork()) {
            register_shutdown_function(self::discard_output(...));
            $this->run(fn ($work) => $this->stepped($at, 1, function ($begin) use ($work) {
                Chime\after(1e-6, function () { stepper_stop(); exit(7); });
                return [$begin(), $work()][1];
            }));
            for (;;) Chime\run();
        }
        pcntl_waitpid($child, $status);
        if ($status !== 7 << 8) throw new Fault("exit() at check $at: wait status $status");
        self::$exits++;
    }

    // Caches fill on a path's first use, so only memory that grows every time is a leak.
    private function check($what, $how) {
        if (getenv('CHIME_UNWIND_VERBOSE')) echo "seed $this->seed, $what\n";
        for ($growths = 0; $growths < 6; $growths++) {
            $before = memory_get_usage();
            try {
                $outcome = $this->run($how);
                if ($outcome !== null && $outcome !== $this->expected) throw new Fault("the result changed to $outcome");
            } catch (Fault $fault) {
                throw new Fault("$what: {$fault->getMessage()}");
            }
            if ($growths === 0) {
                self::$runs++;
                self::$cancellations += $outcome === null;
            }
            $outcome = null;
            if (($grown = memory_get_usage() - $before) <= 0) return;
        }
        throw new Fault("$what: $grown bytes leak");
    }

    /** The program's result, or null if it timed out. */
    private function run($how) {
        Ledger::open($this->blocks);
        ob_start();  // an output handler that is cut lets its text through
        $keep = new Probe(str_repeat('p', 2));
        $work = function () use ($keep) {
            try {
                $keep->list = [];
                return ($this->program)(str_repeat('a', 2), str_repeat('b', 3), $keep);
            } catch (Oops $oops) {
                return "Oops {$oops->getMessage()}";
            }
        };
        try {
            $outcome = $this->seed % 4 ? $how($work) : self::in_fiber(fn () => $how($work));
        } catch (Chime\TimeoutException $timeout) {
            for ($cause = $timeout; !$cause instanceof Chime\Cancelled; $cause = $cause->getPrevious()) {
                if ($cause === null) throw new Fault("no Cancelled in the chain of $timeout");
            }
            $outcome = $cause = $timeout = null;
        } catch (Throwable $other) {
            throw new Fault("it ended in $other");
        } finally {
            $early = $keep->dead;
            $keep = $work = null;
            while (gc_collect_cycles());
            self::discard_output();
        }
        if ($early) throw new Fault('an object in use was destroyed');
        if (error_reporting() !== E_ALL) throw new Fault('errors stay silenced');
        if ($fault = Ledger::fault()) throw new Fault($fault);
        return $outcome;
    }

    private static function discard_output() {
        while (ob_get_level()) ob_end_clean();
    }

    private static function in_fiber($work) {
        $fiber = new Fiber($work);
        $fiber->start();
        return $fiber->getReturn();
    }
}
