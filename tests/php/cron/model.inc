<?php
// Random schedules together with what they mean, so that a test can judge a date without parsing anything.
require __DIR__ . '/../helpers.inc';

const MINUTE = 0, HOUR = 1, DAY = 2, MONTH = 3, WEEKDAY = 4;
const LIMITS = [[0, 59], [0, 23], [1, 31], [1, 12], [0, 7]];
const NAMES = [
    MONTH => [1 => 'Jan', 'FEB', 'mar', 'APR', 'MAY', 'JUN', 'JUL', 'AUG', 'SEP', 'OCT', 'NOV', 'DEC'],
    WEEKDAY => ['SUN', 'Mon', 'tue', 'WED', 'THU', 'FRI', 'SAT'],
];

/** One member of a field's list: some values, or a test of a date. */
final class Item {
    function __construct(public $text, public $values = [], public $test = null) {}
}

function pick(...$choices) {
    return $choices[mt_rand(0, count($choices) - 1)];
}

function random_item($field) {
    [$low, $high] = LIMITS[$field];
    $names = mt_rand(0, 2) ? [] : NAMES[$field] ?? [];
    $first = mt_rand($low, $high);
    $last = mt_rand($first, $high);
    $step = mt_rand(1, pick(6, $field === WEEKDAY ? 7 : $high - $low + 1));
    $range = ($names[$first] ?? $first) . '-' . ($names[$last] ?? $last);
    [$text, $first, $last, $step] = pick(
        [$names[$first] ?? $first, $first, $first, 1],
        [$names[$first] ?? $first, $first, $first, 1],
        [$range, $first, $last, 1],
        ["$range/$step", $first, $last, $step],
        ["*/$step", $low, $high, $step],
    );
    for ($values = []; $first <= $last; $first += $step) {
        $values[] = $field === WEEKDAY ? $first % 7 : $first;
    }
    return new Item("$text", $values);
}

function nearest_workday($day, $date) {
    foreach ($day <= $date['length'] ? [$day, $day - 1, $day + 1, $day - 2, $day + 2] : [] as $near) {
        $weekday = ($date[WEEKDAY] + $near - $date[DAY] + 35) % 7;
        if ($near >= 1 && $near <= $date['length'] && $weekday % 6 !== 0) {
            return $near;
        }
    }
}

function random_special($field) {
    [$day, $weekday, $week] = [mt_rand(1, 31), mt_rand(0, 7), mt_rand(1, 5)];
    $on_weekday = fn ($date) => $date[WEEKDAY] === $weekday % 7;
    return $field === DAY ? pick(
        new Item('L', test: fn ($date) => $date[DAY] === $date['length']),
        new Item("{$day}W", test: fn ($date) => $date[DAY] === nearest_workday($day, $date)),
    ) : pick(
        new Item("{$weekday}L", test: fn ($date) => $on_weekday($date) && $date[DAY] + 7 > $date['length']),
        new Item("$weekday#$week", test: fn ($date) => $on_weekday($date) && intdiv($date[DAY] + 6, 7) === $week),
    );
}

/** Five lists of items. An empty list is a star. */
function random_schedule() {
    return array_map(fn ($field) => match (true) {
        mt_rand(0, 9) < ($field < DAY ? 2 : 5) => [],
        ($field === DAY || $field === WEEKDAY) && !mt_rand(0, 3) => [random_special($field)],
        default => array_map(fn () => random_item($field), range(1, pick(1, 1, 2, 3))),
    }, array_keys(LIMITS));
}

function text_of($schedule) {
    return implode(' ', array_map(fn ($items) => $items ? implode(',', array_column($items, 'text')) : '*', $schedule));
}

function field_has($schedule, $field, $date) {
    foreach ($schedule[$field] as $item) {
        if ($item->test ? ($item->test)($date) : in_array($date[$field], $item->values, true)) {
            return true;
        }
    }
    return !$schedule[$field];
}

function matches_day($schedule, $local) {
    [$day, $month, $weekday, $length] = sscanf(gmdate('j n w t', $local), '%d %d %d %d');
    $date = [DAY => $day, MONTH => $month, WEEKDAY => $weekday, 'length' => $length];
    $on_day = field_has($schedule, DAY, $date);
    $on_weekday = field_has($schedule, WEEKDAY, $date);
    return field_has($schedule, MONTH, $date)
        && ($schedule[DAY] && $schedule[WEEKDAY] ? $on_day || $on_weekday : $on_day && $on_weekday);
}

/** A local time is counted as though its zone were UTC. */
function matches($schedule, $local) {
    return field_has($schedule, MINUTE, [MINUTE => (int) gmdate('i', $local)])
        && field_has($schedule, HOUR, [HOUR => (int) gmdate('G', $local)]) && matches_day($schedule, $local);
}

/** Prints the next runs, each on a line. */
function show_runs($text, $zone, $after, $count, $format = 'D Y-m-d H:i:s P') {
    $cron = new Chime\Cron($text, new DateTimeZone($zone));
    echo "$text, $zone\n";
    for ($date = new DateTime($after, new DateTimeZone($zone)); $count--;) {
        $date = $cron->next($date);
        echo '  ', $date->format($format), "\n";
    }
}
