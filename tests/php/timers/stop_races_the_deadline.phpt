--TEST--
When stop() races the deadline, it returns true or the callback ran; never both or neither
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/../helpers.inc';

mt_srand(2);
$outcomes = array_fill(0, 3000, 0);
for ($i = 0; $i < 3000; $i++) {
    $timer = after(0.0001, function () use ($i, &$outcomes) { $outcomes[$i]++; });
    spin(mt_rand(0, 300) / 1e6);
    $prevented = $timer->stop();
    $outcomes[$i] += $prevented;
}
Chime\sleep(0.01);
print_r(array_count_values($outcomes));
?>
--EXPECT--
Array
(
    [1] => 3000
)
