--TEST--
In UTC, 10,000 seeded schedules agree with dragonmantank/cron-expression, but for its known faults
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_unless(is_file('/usr/share/php/Cron/autoload.php'), 'php-dragonmantank-cron-expression is not installed');
skip_unless(!getenv('USE_TRACKED_ALLOC'), 'it takes minutes under ASan');
?>
--INI--
error_reporting=E_ALL & ~E_DEPRECATED
include_path=/usr/share/php
--FILE--
<?php
require __DIR__ . '/model.inc';
require 'Cron/autoload.php';

function peer($schedule, $after) {
    try {
        return @(new Cron\CronExpression(text_of($schedule)))->getNextRunDate(new DateTime("@$after"), 0, false, 'UTC')->getTimestamp();
    } catch (RuntimeException | OutOfRangeException | TypeError) { // each is a way of finding no run
        return null;
    }
}

function by_model($schedule, $after) {
    for ($day = $after - $after % 86400; $day < $after + 41 * 366 * 86400; $day += 86400) {
        for ($time = matches_day($schedule, $day) ? $day : INF; $time < $day + 86400; $time += 60) {
            if ($time > $after && matches($schedule, $time)) {
                return $time;
            }
        }
    }
}

function values_of($items) {
    return array_merge(...array_column($items, 'values'));
}

function sorted($values) {
    sort($values);
    return $values;
}

// The fields that the peer misreads. One is the cause of a difference if the peer agrees once the field is a plain list.
$has = fn ($items, $pattern) => preg_grep($pattern, array_column($items, 'text'));
$misread = [
    'a minute step from 59, or an hour step from 23' => fn ($field, $items) => $field < DAY && $has($items, ['~/(59|60)~', '~/(23|24)~'][$field]),
    'minutes or hours out of order' => fn ($field, $items) => $field < DAY && values_of($items) !== sorted(values_of($items)),
    'names in a range with a step' => fn ($field, $items) => $has($items, '~[a-z].*/~i'),
    'SUN starts a range' => fn ($field, $items) => $has($items, '~^SUN-~'),
    'weekdays 0-0 or 7-7' => fn ($field, $items) => $field === WEEKDAY && $has($items, '~^(0-0|7-7)~'),
    'weekday 0 with a 7 and a step' => fn ($field, $items) => $field === WEEKDAY && $has($items, '~^0-(7/|./7)~'),
];

function spelled_out($schedule, $tests) {
    foreach ($schedule as $field => $items) {
        if (array_filter($tests, fn ($test) => $test($field, $items))) {
            $schedule[$field] = [new Item(implode(',', sorted(values_of($items))))];
        }
    }
    return $schedule;
}

function cause($schedule, $after, $ours, $misread) {
    foreach ([...array_chunk($misread, 1, true), $misread] as $tests) {
        $theirs = peer(spelled_out($schedule, $tests), $after);
        if ($theirs === $ours) {
            return count($tests) === 1 ? key($tests) : 'several of these';
        }
    }
    // 31W in June becomes 1 July, and the peer then runs in June.
    if (preg_match('/ (\d+)W /', text_of($schedule), $day) && $theirs && $theirs < ($ours ?? INF)
        && $day[1] > gmdate('t', $theirs)) {
        return 'W past the end of a month';
    }
    return 'UNEXPLAINED ' . text_of($schedule) . " after $after: $ours, $theirs";
}

mt_srand(5);
$counts = [];
for ($round = 0; $round < 10_000; $round++) {
    $schedule = random_schedule();
    $after = mt_rand(946_684_800, 2_100_000_000);
    try {
        $ours = (new Chime\Cron(text_of($schedule), new DateTimeZone('UTC')))->next(new DateTime("@$after"))->getTimestamp();
    } catch (ValueError) {
        $ours = null;
    }
    $ours === by_model($schedule, $after) || exit(text_of($schedule) . " after $after gave $ours\n");
    @$counts[peer($schedule, $after) === $ours ? 'agree' : cause($schedule, $after, $ours, $misread)]++;
}
arsort($counts);
array_map(show(...), array_keys($counts), $counts);
?>
--EXPECT--
agree: 7047
minutes or hours out of order: 1981
names in a range with a step: 561
several of these: 199
weekdays 0-0 or 7-7: 110
a minute step from 59, or an hour step from 23: 80
SUN starts a range: 17
W past the end of a month: 3
weekday 0 with a 7 and a step: 2
