--TEST--
With a 1 ms ticker and a 40 ms callback, the main code runs for 10 ms between callbacks
--FILE--
<?php
use function Chime\{every, now};
require __DIR__ . '/../helpers.inc';

$gaps = [];
$progress = 0;
$ticker = every(0.001, function () use (&$gaps, &$progress) {
    static $left;
    $left && $gaps[] = now() - $left;
    spin(0.04);
    $left = now();
});
while (count($gaps) < 5) {
    $progress++;
}
$ticker->stop();
at_least(0.009, min($gaps));
at_least(100, $progress);
?>
--EXPECT--
at least 0.009
at least 100
