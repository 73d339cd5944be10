--TEST--
next() agrees with a minute-by-minute search across the clock changes of many zones
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_unless(PHP_INT_SIZE === 8, 'its dates need 64-bit integers');
skip_unless(!getenv('USE_TRACKED_ALLOC'), 'it takes minutes under ASan');
?>
--FILE--
<?php
require __DIR__ . '/model.inc';

/** Walks the minutes, and remembers the latest that the clock has shown. */
function runs_by_walking($schedule, $locals) {
    $fixed = !preg_match('/^(\S+ )?\*/', text_of($schedule));
    $latest = reset($locals) - 60;
    $runs = [];
    foreach ($locals as $time => $local) {
        for ($minute = $fixed ? $latest + 60 : $local; $minute <= $local; $minute += 60) {
            if (matches($schedule, $minute)) {
                $runs[$time] = $time;
            }
        }
        $latest = max($latest, $local);
    }
    return $runs;
}

mt_srand(1);
foreach ([
    ['America/New_York', 2021], ['Europe/London', 2024], ['Europe/Dublin', 2024], ['Australia/Lord_Howe', 2024],
    ['America/Sao_Paulo', 2017], ['America/Havana', 2024], ['America/Santiago', 2024], ['Asia/Beirut', 2024],
    ['America/St_Johns', 2006], ['Pacific/Chatham', 2024], ['Antarctica/Troll', 2024], ['Africa/Casablanca', 2022],
    ['Asia/Pyongyang', 2018], ['Asia/Kathmandu', 1985], ['Pacific/Apia', 2011], ['Pacific/Kwajalein', 1969],
    ['Europe/Berlin', 2100], ['Australia/Lord_Howe', 2500], ['America/Havana', 9000],
] as [$name, $year]) {
    $zone = new DateTimeZone($name);
    $offset = fn ($time) => $zone->getOffset(new DateTime("@$time"));
    $changes = [];
    $start = gmmktime(0, 0, 0, 1, 1, $year);
    for ($day = $start; $day < $start + 366 * 86400; $day += 86400) {
        if ($offset($day) === $offset($day + 86400)) {
            continue;
        }
        for ($change = $day; $offset($change) === $offset($day); $change += 60);
        $changes[] = ($offset($change) - $offset($day)) / 60;
        $locals = [];
        for ($time = $change - 30 * 3600; $time < $change + 54 * 3600; $time += 60) {
            $locals[$time] = $time + $offset($time);
        }

        $compared = 0;
        for ($round = 0; $round < 24; $round++) {
            // Most schedules run daily, and half of them name an hour that the change touches.
            $schedule = random_schedule();
            if ($round % 4) {
                $schedule[DAY] = $schedule[MONTH] = $schedule[WEEKDAY] = [];
            }
            if ($round % 2) {
                $hour = (int) gmdate('G', $change + pick($offset($day), $offset($change)) - pick(0, 60));
                $schedule[HOUR] = [new Item("$hour", [$hour])];
            }
            if (thrown(function () use (&$cron, $schedule, $zone) { $cron = new Chime\Cron(text_of($schedule), $zone); })) {
                $cron = null;
            }
            $runs = runs_by_walking($schedule, $locals);

            // Going backwards, the last run met is the next one. With none, the next one is past the window.
            $expected = null;
            foreach (array_reverse(array_keys($locals)) as $time) {
                $expected = $runs[$time] ?? $expected;
                if (mt_rand(1, abs($time - $change) < 7500 ? 8 : 200) > 1 && abs($time - $change) > 60) {
                    continue;
                }
                $after = $time - pick(1, 60, mt_rand(1, 60));
                $found = $cron?->next(new DateTime("@$after"))->getTimestamp() ?? PHP_INT_MAX;
                $compared += $expected !== null;
                if ($expected ? $found !== $expected : $found <= array_key_last($locals)) {
                    exit(text_of($schedule) . " in $name after $after gave $found, not $expected\n");
                }
            }
        }
        $compared > 300 || print("only $compared runs compared\n");
    }
    show("$name $year", ...$changes);
}
?>
--EXPECT--
America/New_York 2021: 60 -60
Europe/London 2024: 60 -60
Europe/Dublin 2024: 60 -60
Australia/Lord_Howe 2024: -30 30
America/Sao_Paulo 2017: -60 60
America/Havana 2024: 60 -60
America/Santiago 2024: -60 60
Asia/Beirut 2024: 60 -60
America/St_Johns 2006: 60 -60
Pacific/Chatham 2024: -60 60
Antarctica/Troll 2024: 120 -120
Africa/Casablanca 2022: -60 60
Asia/Pyongyang 2018: 30
Asia/Kathmandu 1985: 15
Pacific/Apia 2011: -60 60 1440
Pacific/Kwajalein 1969: -1380
Europe/Berlin 2100: 60 -60
Australia/Lord_Howe 2500: -30 30
America/Havana 9000: 60 -60
