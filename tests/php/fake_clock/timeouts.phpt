--TEST--
Timeouts and their grace follow the fake clock
--FILE--
<?php
use Chime\FakeClock;
use function Chime\{now, remaining, timeout};
require __DIR__ . '/../helpers.inc';

$clock = FakeClock::start();
$start = now();
var_dump(timeout(0.001, fn () => spin(0.01) ?? remaining()));
$thrown = thrown(fn () => timeout(3600, function () use ($start, $clock) {
    try {
        for ($pause = 1; true; $pause *= 2) {
            sleep($pause);
        }
    } finally {
        show('cancelled', now() - $start, $pause);
        $clock->advance(1000);
    }
}, grace: 30));
show($thrown::class, now() - $start);
?>
--EXPECT--
float(0.001)
cancelled: 3600 2048
Chime\TimeoutException: 3630
