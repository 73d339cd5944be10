--TEST--
Seeded programs of arms, resets, stops and advances fire just as a sorted list would
--FILE--
<?php
use Chime\FakeClock;
use function Chime\{after, every, now, timers};
require __DIR__ . '/../helpers.inc';

$clock = FakeClock::start();
$start = now();
$firings = 0;
for ($seed = 1; $seed <= 20; $seed++) {
    mt_srand($seed);
    $timers = $model = $real = $expected = [];
    for ($step = 0; $step < 400; $step++) {
        [$id, $now, $delay] = [mt_rand(0, 30), (int) (now() - $start), mt_rand(1, 1 << mt_rand(1, 14))];
        $choice = mt_rand(0, 9);
        if ($choice < 6 && !isset($timers[$id])) {
            $note = function () use (&$real, $id, $start) { $real[] = [$id, (int) (now() - $start)]; };
            $timers[$id] = ($id % 5 ? after(...) : every(...))($delay, $note, preempt: $id % 2 === 0);
        } elseif ($choice < 8 && isset($timers[$id])) {
            $real[] = $choice < 6 ? $timers[$id]->reset($delay) : $timers[$id]->stop();
            $expected[] = isset($model[$id]);
            unset($model[$id]);
        }
        if ($choice < 6) {
            $model[$id] = [$now + $delay, $step, $id, $id % 5 ? 0 : $delay];
        } elseif ($choice >= 8) {
            $clock->advance($delay %= 300);
            while ($model && ($first = min($model))[0] <= $now + $delay) {
                $expected[] = [$first[2], $first[0]];
                $model[$first[2]][0] += $first[3];
                $firings++;
                if (!$first[3]) unset($model[$first[2]]);
            }
        }
    }
    asort($model);
    $real === $expected && timers() === array_map(fn ($id) => $timers[$id], array_keys($model)) || print("seed $seed differs\n");
    array_map(fn ($timer) => $timer->stop(), $timers);
}
var_dump($firings > 5000);
?>
--EXPECT--
bool(true)
