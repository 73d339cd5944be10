<?php

/** @generate-class-entries */

namespace Chime;

/**
 * Calls $callback once, after $seconds. It receives its Timer only if it has a required parameter.
 * With $preempt false it runs only inside Chime's own waits.
 */
function after(float $seconds, callable $callback, bool $preempt = true): Timer
{
}

/** Calls $callback every $seconds, on a fixed phase. Missed ticks are skipped and counted. */
function every(float $seconds, callable $callback, bool $preempt = true): Timer
{
}

/** Calls $callback at each time that $schedule matches. Cron describes the syntax. */
function cron(string $schedule, callable $callback, ?\DateTimeZone $timezone = null, bool $preempt = true): Timer
{
}

/**
 * Unless it is reset or stopped within $seconds, writes a line to stderr and signals the process, even while the
 * thread is stuck in C code. It is refused where the process serves other requests at the same time.
 */
function watchdog(float $seconds, int $signal = 9): Timer
{
}

/** A timer to wait on, due once after $seconds. */
function timer(float $seconds): Timer
{
}

/** A timer to wait on, due every $seconds. */
function ticker(float $seconds): Timer
{
}

/**
 * Waits for the first of some timers and readable streams. Returns its key, or null after $timeout.
 *
 * @template K of array-key
 * @phpstan-param array<K, Timer|resource> $cases
 * @phpstan-return K|null
 */
function select(array $cases, ?float $timeout = null): int|string|null
{
}

/** Waits for $seconds, and runs the callbacks that come due. A signal ends it early. */
function sleep(float $seconds): void
{
}

/** Runs callbacks until no callback timer is pending. */
function run(): void
{
}

/**
 * Returns what $work returns. After $seconds it throws Cancelled into the work, and again after each $grace.
 *
 * @template T
 * @phpstan-param callable(): T $work
 * @phpstan-return T
 * @throws TimeoutException when the work was cancelled
 */
function timeout(float $seconds, callable $work, float $grace = 1.0): mixed
{
}

/** Seconds until the earliest deadline of the running code, or null if it has none. */
function remaining(): ?float
{
}

/**
 * Returns what $work returns. Callbacks and cancellation are postponed until then.
 *
 * @template T
 * @phpstan-param callable(): T $work
 * @phpstan-return T
 */
function critical(callable $work): mixed
{
}

/** This thread's monotonic time, in seconds. */
function now(): float
{
}

/** A number for this thread that no other thread in the process ever has. */
function thread_id(): int
{
}

/** Sets the handler that gets a callback's exception and its Timer. Returns the previous handler. */
function on_error(?callable $handler): ?callable
{
}

/**
 * This thread's pending timers, soonest first.
 *
 * @phpstan-return list<Timer>
 */
function timers(): array
{
}

/**
 * This thread's counts since it began.
 *
 * @phpstan-return array{
 *     pending: int, fired: int, missed: int, stolen: int, timed_out: int, worst_lateness: float,
 *     store: array{entries: int, bytes: int, hits: int, misses: int, evictions: int}
 * }
 */
function stats(): array
{
}

/**
 * @strict-properties
 * @not-serializable
 * @implements \IteratorAggregate<int, float>
 */
final class Timer implements \IteratorAggregate
{
    private function __construct()
    {
    }

    /** True exactly when this prevented a firing. */
    public function stop(): bool
    {
    }

    /** Arms it anew, for $seconds or else for its last duration. True exactly when this prevented a firing. */
    public function reset(?float $seconds = null): bool
    {
    }

    /** Waits until it fires. Returns the now() at which it was due, or null if it is not going to fire. */
    public function wait(): ?float
    {
    }

    /** A timer to wait on stays pending until its firing has been read. */
    public function isPending(): bool
    {
    }

    /** Seconds until it is due, or null if it is not pending. */
    public function remaining(): ?float
    {
    }

    /** How many ticks were skipped so far. */
    public function missed(): int
    {
    }

    /**
     * Yields what wait() returns, until the timer is stopped or spent.
     *
     * @phpstan-return \Iterator<int, float>
     */
    public function getIterator(): \Iterator
    {
    }
}

/**
 * While one is started, this thread's time moves only by advance(), or by a wait, which jumps to the next deadline.
 *
 * @strict-properties
 * @not-serializable
 */
final class FakeClock
{
    private function __construct()
    {
    }

    /** $at is the date that cron jobs see. It ends with the request at the latest. */
    public static function start(?\DateTimeInterface $at = null): FakeClock
    {
    }

    /** Runs the callbacks that come due on the way, each at its own time. */
    public function advance(float $seconds): void
    {
    }

    /** Real time goes on from where this clock stood. */
    public function stop(): void
    {
    }
}

/**
 * A cron schedule in a time zone.
 *
 * @strict-properties
 * @not-serializable
 */
final class Cron
{
    /**
     * The zone is that of a TZ= prefix, or else $timezone, or else PHP's default.
     *
     * @throws \ValueError when the schedule is bad or can never match
     */
    public function __construct(string $schedule, ?\DateTimeZone $timezone = null)
    {
    }

    /** The first run that is strictly later than $after, in the schedule's zone. */
    public function next(\DateTimeInterface $after): \DateTimeImmutable
    {
    }
}

/**
 * What timeout() throws. Its previous exception shows where the work stood.
 *
 * @strict-properties
 */
final class TimeoutException extends \RuntimeException
{
}

/**
 * What timeout() throws into its work. It is an Error, so `catch (Exception)` lets it pass.
 *
 * @strict-properties
 */
final class Cancelled extends \Error
{
}

/**
 * Values that belong to the calling thread and outlive the request. Each name and document root has its own keys.
 *
 * @strict-properties
 * @not-serializable
 */
final class ThreadStore
{
    public function __construct(string $name = 'default')
    {
    }

    /** Strings and arrays come back without a copy; objects are unserialized anew. */
    public function get(string $key, mixed $default = null): mixed
    {
    }

    /** Only an entry with a $ttl, in seconds, can be evicted. A write that throws changes nothing. */
    public function set(string $key, mixed $value, ?float $ttl = null): void
    {
    }

    public function has(string $key): bool
    {
    }

    /** True if the key was there. */
    public function delete(string $key): bool
    {
    }

    /**
     * The stored value, or else what $make returns, which is then stored.
     *
     * @template T
     * @phpstan-param callable(): T $make
     * @phpstan-return T
     */
    public function remember(string $key, callable $make, ?float $ttl = null): mixed
    {
    }

    /** Adds to an int and returns the sum. A missing key starts at 0, and only then is $ttl used. */
    public function increment(string $key, int $by = 1, ?float $ttl = null): int
    {
    }

    /**
     * Oldest first.
     *
     * @phpstan-return list<string>
     */
    public function keys(): array
    {
    }

    public function clear(): void
    {
    }
}

/**
 * What a ThreadStore throws when a value does not fit in chime.store_limit.
 *
 * @strict-properties
 */
final class StoreFullException extends \RuntimeException
{
}
