--TEST--
advance() runs each callback at its own due time, in order, with ties in arming order
--FILE--
<?php
use Chime\FakeClock;
use function Chime\{after, every, now};
require __DIR__ . '/../helpers.inc';

$clock = FakeClock::start();
$start = now();
$log = fn ($name) => fn () => print("$name at " . (now() - $start) . "\n");
$slow = every(1800, $log('ticker'));
after(3600, $log('tie'), preempt: false);
after(60, function () use ($log) {
    after(0, $log('at once'));
    after(0.5, $log('chained'));
});
spin(0.01);
var_dump(now() === $start);
$clock->advance(3600);
show('then', now() - $start, $slow->remaining(), $slow->missed());
?>
--EXPECT--
bool(true)
at once at 60
chained at 60.5
ticker at 1800
ticker at 3600
tie at 3600
then: 3600 1800 0
