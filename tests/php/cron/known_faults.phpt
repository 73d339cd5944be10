--TEST--
Schedules that other cron libraries got wrong
--FILE--
<?php
require __DIR__ . '/model.inc';

show_runs('15 2 * * 0', 'America/Winnipeg', '2021-03-08', 2);
show_runs('30 1 * * *', 'America/New_York', '2021-11-07', 2);
show_runs('30 * * * *', 'America/New_York', '2021-11-07 01:00 EDT', 3);
show_runs('0-59/59 10 * * *', 'UTC', '2021-01-01', 3);
foreach (['TZ=0', 'TZ=0 * * * * *'] as $text) {
    echo thrown(fn () => new Chime\Cron($text))::class, "\n";
}
?>
--EXPECT--
15 2 * * 0, America/Winnipeg
  Sun 2021-03-14 03:00:00 -05:00
  Sun 2021-03-21 02:15:00 -05:00
30 1 * * *, America/New_York
  Sun 2021-11-07 01:30:00 -04:00
  Mon 2021-11-08 01:30:00 -05:00
30 * * * *, America/New_York
  Sun 2021-11-07 01:30:00 -04:00
  Sun 2021-11-07 01:30:00 -05:00
  Sun 2021-11-07 02:30:00 -05:00
0-59/59 10 * * *, UTC
  Fri 2021-01-01 10:00:00 +00:00
  Fri 2021-01-01 10:59:00 +00:00
  Sat 2021-01-02 10:00:00 +00:00
ValueError
ValueError
