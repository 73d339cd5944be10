--TEST--
A callback may free or change the variables that the interrupted expression is using
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/../helpers.inc';

$text = str_repeat('a', 50);
$list = range(0, 9);
$ticks = $wrong = 0;
$ticker = every(0.0001, function () use (&$text, &$list, &$ticks) {
    $text = str_repeat(chr(97 + ++$ticks % 26), 50);
    $list = range($ticks, $ticks + 9);
    gc_collect_cycles();
});
while ($ticks < 500) {
    $wrong += strlen($text . ($ticks ? $text : $text) . strrev($text)) !== 150;
    $wrong += count(array_map(fn ($item) => $item ?: 1, $list)) !== 10;
}
echo "$wrong wrong\n";
?>
--EXPECT--
0 wrong
