--TEST--
None of 1,000 timers of 1.5 ms fires early
--FILE--
<?php
use function Chime\{after, run};
require __DIR__ . '/../helpers.inc';

$early = $fired = 0;
for ($i = 0; $i < 1000; $i++) {
    $armed = hrtime(true);
    after(0.0015, function () use ($armed, &$early, &$fired) {
        $fired++;
        $early += hrtime(true) - $armed < 1_500_000;
    });
}
run();
echo "$fired fired, $early early\n";
?>
--EXPECT--
1000 fired, 0 early
