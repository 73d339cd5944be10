--TEST--
A 1 ms ticker changes no computed result
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/../helpers.inc';

function compute() {
    for ($i = $sum = 0, $real = 0.0, $text = ''; $i < 300_000; $i++) {
        $sum = ($sum * 31 + ($i & 1 ? $i : -$i)) % 1_000_003;
        $real += $i * 0.5;
        if ($i % 1000 === 0) {
            $text = md5("a{$text}b" . ($sum ?: 'c'));
        }
    }
    return [$i, $sum, $real, $text];
}
$expected = compute();
$ticks = $wrong = 0;
$ticker = every(0.001, function () use (&$ticks) {
    for ($i = 0, $real = 0.25; $i < 100; $i++) {
        $real *= 1.01;
    }
    $ticks++;
});
while ($ticks < 200) {
    $wrong += compute() !== $expected;
}
echo "$wrong wrong\n";
?>
--EXPECT--
0 wrong
