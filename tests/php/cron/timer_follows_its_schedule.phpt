--TEST--
cron() runs at each match, once across a clock change, and behaves as a Timer
--FILE--
<?php
use Chime\FakeClock;
use function Chime\{after, cron, now, timers};
require __DIR__ . '/../helpers.inc';

function runs($schedule, $zone, $from, $hours) {
    $from = new DateTimeImmutable($from, $zone = new DateTimeZone($zone));
    $clock = FakeClock::start($from);
    $start = now();
    $wall = fn () => (new DateTime('@' . ($from->getTimestamp() + (int) (now() - $start))))->setTimezone($zone);
    $job = cron($schedule, fn () => print($wall()->format('D H:i T ')), $zone);
    $clock->advance($hours * 3600);
    echo $job->missed(), " missed\n";
    $job->stop();
    $clock->stop();
}
runs('15 2 * * 0', 'America/Winnipeg', '2021-03-13', 72);
runs('30 1 * * *', 'America/New_York', '2021-11-07', 24);
runs('0-59/59 10 * * *', 'UTC', '2021-01-01', 24);
runs('@every 1h30m', 'UTC', '2021-01-01 00:10', 3);

$job = cron('0 0 1 1 *', 'time', new DateTimeZone('UTC'));
$clock = FakeClock::start(new DateTime('2030-12-31 23:00 UTC'));
$sooner = after(60, 'time');
show('yearly', $job->remaining(), timers() === [$sooner, $job], $job->stop(), $job->reset(), $job->isPending());
echo thrown(fn () => $job->reset(5))->getMessage(), "\n", thrown(fn () => cron('TZ=0', 'time'))::class, "\n";
echo preg_replace('/\s+/', ' ', trim(strstr(print_r($job, true), '[preempt]', true))), "\n";
$clock->stop();
var_dump(abs($job->remaining() - (gmmktime(0, 0, 0, 1, 1, gmdate('Y') + 1) - time())) < 60);
?>
--EXPECT--
Sun 03:00 CDT 0 missed
Sun 01:30 EDT 0 missed
Fri 10:00 UTC Fri 10:59 UTC 0 missed
Fri 01:40 UTC Fri 03:10 UTC 0 missed
yearly: 3600 true true false true
Chime\Timer::reset(): Argument #1 ($seconds) must be null for a cron job
ValueError
Chime\Timer Object ( [kind] => cron [state] => pending [remaining] => 3600 [schedule] => 0 0 1 1 * [missed] => 0
bool(true)
