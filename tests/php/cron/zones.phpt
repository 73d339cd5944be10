--TEST--
The zone is the prefix's, the argument's or PHP's default, as it was at construction, and no subclass code runs
--INI--
date.timezone=Asia/Tokyo
--FILE--
<?php
use Chime\Cron;
require __DIR__ . '/../helpers.inc';

class NosyZone extends DateTimeZone {
    function getOffset($date): int { exit('getOffset ran'); }
    function __clone() { exit('__clone ran'); }
}
class NosyDate extends DateTime {
    function getTimestamp(): int { exit('getTimestamp ran'); }
}

$crons = [
    new Cron('0 9 * * *'),
    new Cron('0 9 * * *', new DateTimeZone('-03:30')),
    new Cron('0 9 * * *', new DateTimeZone('EDT')),
    new Cron('0 9 * * *', $nosy = new NosyZone('Europe/Paris')),
    new Cron('CRON_TZ=Asia/Kolkata 0 9 * * *', $nosy),
    new Cron('TZ=+14:00 0 9 * * *'),
];
$nosy->__construct('UTC');
date_default_timezone_set('America/Lima');
foreach ($crons as $cron) {
    $next = $cron->next(new NosyDate('2024-01-15 00:30 UTC'));
    echo $next::class, $next->format(' c e '), $next->getTimestamp(), "\n";
}
var_dump($crons[2]);
?>
--EXPECTF--
DateTimeImmutable 2024-01-16T09:00:00+09:00 Asia/Tokyo 1705363200
DateTimeImmutable 2024-01-15T09:00:00-03:30 -03:30 1705321800
DateTimeImmutable 2024-01-15T09:00:00-04:00 EDT 1705323600
DateTimeImmutable 2024-01-15T09:00:00+01:00 Europe/Paris 1705305600
DateTimeImmutable 2024-01-15T09:00:00+05:30 Asia/Kolkata 1705289400
DateTimeImmutable 2024-01-16T09:00:00+14:00 +14:00 1705345200
object(Chime\Cron)#%d (2) {
  ["schedule"]=>
  string(9) "0 9 * * *"
  ["timezone"]=>
  object(DateTimeZone)#%d (2) {
    ["timezone_type"]=>
    int(2)
    ["timezone"]=>
    string(3) "EDT"
  }
}
