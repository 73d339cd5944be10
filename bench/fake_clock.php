<?php

/**
 * How long fake time takes. Start it with bench/run.
 */

declare(strict_types=1);

namespace Chime\Bench;

use Chime\FakeClock;
use DateTimeZone;
use LogicException;

use function Chime\cron;

require __DIR__ . '/harness/Suite.php';

$suite = new Suite('A fake year of a cron job in New York: milliseconds', ['Chime' => true]);
$jobs = ['daily' => ['30 2 * * *', 365], 'every minute' => ['* * * * *', 525_600]];
foreach ($jobs as $name => [$schedule, $expected]) {
    $suite->row($name, function () use ($schedule, $expected): float {
        $runs = 0;
        $start = hrtime(true);
        $clock = FakeClock::start(date_create('2030-01-01 UTC'));
        cron($schedule, function () use (&$runs): void {
            $runs++;
        }, new DateTimeZone('America/New_York'));
        $clock->advance(365 * 86400);
        return $runs === $expected ? (hrtime(true) - $start) / 1e6 : throw new LogicException("It ran $runs times");
    });
}
$suite->run($argv);
