--TEST--
next() is strictly later, to the microsecond, and gives an ordinary date
--FILE--
<?php
require __DIR__ . '/model.inc';

foreach (['2024-01-01 11:59:59.999999', '2024-01-01 12:00:00', '2024-01-01 12:00:00.000001', '1960-01-01 11:59:59.5'] as $after) {
    show_runs('0 12 * * *', 'UTC', $after, 1, 'Y-m-d H:i:s.u');
}
show_runs('@every 1.5s', 'UTC', '2024-01-01 00:00:00.75', 2, 'H:i:s.u');
show_runs('@every 1ns', 'UTC', '2024-01-01', 1, 'H:i:s.u');
show_runs('@every 24h', 'Europe/Paris', '2024-03-30 12:00', 1);

$next = (new Chime\Cron('TZ=Europe/Paris 0 12 * * *'))->next(new DateTime('2024-03-30 00:00 UTC'));
$same = new DateTimeImmutable('2024-03-30 12:00 Europe/Paris');
show('ordinary', $next == $same, serialize($next) === serialize($same), $next->modify('+1 day')->format('c'), $next->diff($same)->days);
?>
--EXPECT--
0 12 * * *, UTC
  2024-01-01 12:00:00.000000
0 12 * * *, UTC
  2024-01-02 12:00:00.000000
0 12 * * *, UTC
  2024-01-02 12:00:00.000000
0 12 * * *, UTC
  1960-01-01 12:00:00.000000
@every 1.5s, UTC
  00:00:02.250000
  00:00:03.750000
@every 1ns, UTC
  00:00:00.000001
@every 24h, Europe/Paris
  Sun 2024-03-31 13:00:00 +02:00
ordinary: true true "2024-03-31T12:00:00+02:00" 0
