--TEST--
Timers fire in deadline order, whatever order they were armed in
--FILE--
<?php
use function Chime\{after, now, run};
require __DIR__ . '/../helpers.inc';

mt_srand(1);
$fired = $bounds = [];
for ($i = 0; $i < 2000; $i++) {
    $delay = mt_rand(1, 300_000) / 1e6;
    $earliest = now() + $delay;
    after($delay, function () use ($i, &$fired) { $fired[] = $i; });
    $bounds[] = [$earliest, now() + $delay + 3e-6];  // a long delay is rounded up
}
run();
$inversions = $floor = 0;
foreach ($fired as $i) {
    $inversions += $bounds[$i][1] < $floor - 1e-6;
    $floor = max($floor, $bounds[$i][0]);
}
echo count(array_unique($fired)), " fired, $inversions out of order\n";
?>
--EXPECT--
2000 fired, 0 out of order
