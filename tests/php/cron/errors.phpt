--TEST--
A bad schedule, zone or date is an error that gives the cause
--FILE--
<?php
use Chime\Cron;
require __DIR__ . '/../helpers.inc';

class BlankZone extends DateTimeZone { function __construct() {} }
class BlankDate extends DateTime { function __construct() {} }

$cron = new Cron('@daily');
foreach ([
    fn () => new Cron('0 24 * * *'),
    fn () => new Cron("0 0 * * %s\e[2J"),
    fn () => new Cron('TZ=Mars/Olympus @daily'),
    fn () => new Cron("TZ=UTC\0x @daily"),
    fn () => new Cron('TZ=America/New_York * 2 * MAR SUN#2'),
    fn () => new Cron('@daily', new BlankZone()),
    fn () => $cron->next(new BlankDate()),
    fn () => $cron->next((new DateTime())->setDate(40_000, 1, 1)),
    fn () => $cron->__construct('@hourly'),
    fn () => serialize($cron),
] as $call) {
    $error = thrown($call);
    echo $error::class, $error->getPrevious() ? ' with a previous one' : '', ': ', $error->getMessage(), "\n";
}
?>
--EXPECT--
ValueError: Chime\Cron::__construct(): Argument #1 ($schedule) has a bad hour field "24": 24 is not within 0-23
ValueError: Chime\Cron::__construct(): Argument #1 ($schedule) has a bad weekday field "%s\x1B[2J": expected a number at "%s\x1B[2J"
ValueError: Chime\Cron::__construct(): Argument #1 ($schedule) has an unknown time zone "Mars/Olympus"
ValueError: Chime\Cron::__construct(): Argument #1 ($schedule) has an unknown time zone "UTC\x00x"
ValueError: Chime\Cron::__construct(): Argument #1 ($schedule) can never match: a clock change skips its hour field on every one of its days
Error: The DateTimeZone was not initialized by its constructor
Error: The date was not initialized by its constructor
ValueError: Chime\Cron::next(): Argument #1 ($after) has no later run within the supported years
Error: A Chime\Cron cannot be constructed twice
Exception: Serialization of 'Chime\Cron' is not allowed
