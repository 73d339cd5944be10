--TEST--
Fibers switch, and are destroyed while suspended, under a ticker
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/../helpers.inc';

$ticks = $wrong = 0;
$ticker = every(0.0002, counter($ticks));
while ($ticks < 200) {
    $fiber = new Fiber(function ($value) {
        try {
            while (true) {
                $value = Fiber::suspend($value + 1);
            }
        } finally {
            spin(0.00001);
        }
    });
    for ($value = $fiber->start(0), $i = 1; $i < 50; $i++) {
        $value = $fiber->resume($value);
    }
    $wrong += $value !== 50;
}
echo "$wrong wrong\n";
?>
--EXPECT--
0 wrong
