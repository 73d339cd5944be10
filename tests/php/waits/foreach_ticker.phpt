--TEST--
foreach yields each tick, on the ticker's phase, until it is stopped
--FILE--
<?php
use function Chime\{now, ticker, timer, timers};
require __DIR__ . '/../helpers.inc';

$before = now();
$ticker = ticker(0.01);
$slack = now() - $before;
$ticks = [];
foreach ($ticker as $due) {
    $ticks[] = now() >= $due ? $due : 'early';
    count($ticks) < 5 ? spin(0.003) : $ticker->stop();
}
$periods = array_map(fn ($due) => ($due - $ticks[0]) / 0.01, $ticks);
show('ticks', count(array_unique(array_map('round', $periods))));
show('off phase', array_filter($periods, fn ($count) => abs($count - round($count)) > 1e-3));
at_least(0.01, $ticks[0] - $before);

foreach (ticker(0.001) as $due) {
    break;
}
show('left behind', timers());
show('one-shot', count(iterator_to_array(timer(0.001), false)));
show('getIterator', iterator_count(timer(0.001)->getIterator()));
?>
--EXPECT--
ticks: 5
off phase: []
at least 0.01
left behind: []
one-shot: 1
getIterator: 1
