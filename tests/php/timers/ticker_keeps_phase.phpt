--TEST--
With a 10 ms ticker and a 3 ms callback, tick 100 is due at 1 s
--FILE--
<?php
use Chime\Timer;
use function Chime\{every, now};
require __DIR__ . '/../helpers.inc';

$calls = $early = $drifted = 0;
$before = now();
$ticker = every(0.01, function (Timer $ticker) use (&$calls, &$early, &$drifted, $before) {
    $number = ++$calls + $ticker->missed();
    $early += now() < $before + $number * 0.01 - 1e-6;
    spin(0.003);
    $number < 100 || $ticker->stop();
}, preempt: false);
$slack = now() - $before;
// Between callbacks, the next deadline is known to lie between two readings of the clock.
for ($samples = 0; $ticker->isPending(); Chime\sleep(0.004)) {
    [$from, $left, $to] = [now(), $ticker->remaining(), now()];
    if ($left > 0) {
        $samples++;
        $origin = -($calls + $ticker->missed() + 1) * 0.01 + $left;
        $drifted += $from + $origin > $before + $slack + 1e-6 || $to + $origin < $before - 1e-6;
    }
}
echo "$early early, $drifted off phase\n";
var_dump($samples > 0);
at_least(1, now() - $before);
?>
--EXPECT--
0 early, 0 off phase
bool(true)
at least 1
