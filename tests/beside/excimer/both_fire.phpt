--TEST--
Excimer's timers and Chime's both fire, its profiler sees into callbacks, and a timeout cuts profiled work
--FILE--
<?php
use function Chime\{every, timeout};
require __DIR__ . '/../../php/helpers.inc';

$theirs = new ExcimerTimer();
$theirs->setPeriod(0.001);
$theirs->setCallback(counter($their_ticks));
$theirs->start();
$ticker = every(0.001, counter($our_ticks));
spin_until(fn () => $GLOBALS['their_ticks'] >= 20 && $GLOBALS['our_ticks'] >= 20);

function sampled() { return str_contains(Profile::$profiler->getLog()->formatCollapsed(), 'in_a_callback'); }
function in_a_callback() { spin_until('sampled'); }
interrupted_by('in_a_callback');
show('sampled', sampled());

for ($i = $timeouts = 0; $i < 50; $i++) {
    $timeouts += thrown(fn () => timeout(0.001, function () { for (;;); })) instanceof Chime\TimeoutException;
}
show('timeouts', $timeouts);
$theirs->stop();
?>
--EXPECT--
sampled: true
timeouts: 50
