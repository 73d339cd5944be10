<?php

/**
 * What it costs to parse a schedule and find its next run. Start it with bench/run.
 */

declare(strict_types=1);

namespace Chime\Bench\Cron;

use Chime\Bench\Suite;
use Chime\Cron;
use Cron\CronExpression;
use DateTimeImmutable;
use DateTimeZone;
use RuntimeException;

require __DIR__ . '/harness/Suite.php';

error_reporting(E_ALL & ~E_DEPRECATED);
set_include_path('/usr/share/php');
require 'Cron/autoload.php';

/** In nanoseconds. Unlike the time on the clock, it leaves out what other processes take. */
function processorTime(): float
{
    $usage = getrusage();
    $seconds = $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'];
    return $seconds * 1e9 + ($usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) * 1e3;
}

/** Nanoseconds for one parse and one search, from starts that are spread over a year. */
function cost(string $contender, string $schedule, string $zoneName): float
{
    $zone = new DateTimeZone($zoneName);
    $starts = array_map(
        fn (int $step): DateTimeImmutable => (new DateTimeImmutable('2025-01-01', $zone))->modify("+$step minutes"),
        range(0, 525_600, Suite::isSmokeRun() ? 52_501 : 1051),
    );

    // This also loads the classes and the zone.
    if ((new Cron($schedule, $zone))->next($starts[1]) != (new CronExpression($schedule))->getNextRunDate($starts[1])) {
        throw new RuntimeException("The two disagree on $schedule");
    }

    $count = 0;
    $began = processorTime();
    do {
        if ($contender === 'Chime') {
            foreach ($starts as $start) {
                (new Cron($schedule, $zone))->next($start);
            }
        } else {
            foreach ($starts as $start) {
                (new CronExpression($schedule))->getNextRunDate($start);
            }
        }
        $count += count($starts);
        $elapsed = processorTime() - $began;
    } while ($elapsed < 20e6 && !Suite::isSmokeRun());
    return $elapsed / $count;
}

$schedules = ['* * * * *', '*/5 * * * *', '30 4 * * *', '0 9-17 * * MON-FRI', '0 0 L * *', '0 0 1 1 *'];
$suite = new Suite(
    'Parse a cron schedule and find its next run: nanoseconds of processor time',
    ['Chime' => true, 'dragonmantank' => true],
);
foreach (['UTC' => 'UTC', 'Paris' => 'Europe/Paris'] as $label => $zone) {
    $suite->row("mean of six, $label", fn (string $contender): float => array_sum(
        array_map(fn (string $schedule): float => cost($contender, $schedule, $zone), $schedules),
    ) / count($schedules));
}
foreach ($schedules as $schedule) {
    $suite->row("$schedule, UTC", fn (string $contender): float => cost($contender, $schedule, 'UTC'));
}
$suite->run($argv);
