--TEST--
Time never goes back, timers keep what they had left, and misuse is a clear error
--FILE--
<?php
use Chime\FakeClock;
use function Chime\{after, now};
require __DIR__ . '/../helpers.inc';

$clock = FakeClock::start();
$timer = after(1000.02, say('fired in real time'));
foreach ([FakeClock::start(...), fn () => $clock->advance(-1), fn () => $clock->advance(NAN), fn () => $clock->advance(INF), fn () => clone $clock] as $misuse) {
    echo thrown($misuse)->getMessage(), "\n";
}
$clock->advance(1000);
$before = now();
$clock->stop();
$clock->stop();
spin_until(fn () => !$timer->isPending());
at_least(0.02, now() - $before);
echo thrown(fn () => $clock->advance(1))->getMessage(), "\n";
echo thrown(fn () => FakeClock::start(new DateTime('1969-12-31')))->getMessage(), "\n";

$second = FakeClock::start();
$clock->stop();
after(1, $second->stop(...));
$second->advance(86400);
var_dump(now() - $before < 1000);
?>
--EXPECT--
A fake clock is started already; stop() it first
Chime\FakeClock::advance(): Argument #1 ($seconds) must be zero or more, and must not take the clock over a century ahead
Chime\FakeClock::advance(): Argument #1 ($seconds) must be zero or more, and must not take the clock over a century ahead
Chime\FakeClock::advance(): Argument #1 ($seconds) must be zero or more, and must not take the clock over a century ahead
Trying to clone an uncloneable object of class Chime\FakeClock
fired in real time
at least 0.02
This fake clock has been stopped
Chime\FakeClock::start(): Argument #1 ($at) must be a date from 1970 to 2099
bool(true)
