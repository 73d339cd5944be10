--TEST--
An interrupt loses no variable that the tracing JIT keeps in a register
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/../helpers.inc';

// The loop starts with a call and has no condition at its head. PHP 8.4's tracing JIT leaves such a loop for an
// interrupt without writing $count back.
function count_to_50($count) {
    while (true) {
        $count = abs($count + 1);
        if (++$GLOBALS['rounds'] === 50) {
            return $count;
        }
    }
}
$ticks = $wrong = 0;
$ticker = every(0.0002, counter($ticks));
while ($ticks < 1000) {
    $rounds = 0;
    $wrong += count_to_50(0) !== 50;
}
echo "$wrong wrong\n";
?>
--EXPECT--
0 wrong
