--TEST--
now() is monotonic seconds, and thread_id() stays the same
--FILE--
<?php
use function Chime\{after, now, run};
require __DIR__ . '/../helpers.inc';

$id = Chime\thread_id();
[$outer, $start] = [hrtime(true), now()];
for ($backwards = 0, $last = $start, $i = 0; $i < 10_000; $i++, $last = $now) {
    $backwards += ($now = now()) < $last;
}
usleep(20_000);
$elapsed = now() - $start;
at_least(0.02, $elapsed);
var_dump($backwards, $elapsed <= (hrtime(true) - $outer) / 1e9 + 1e-6);
after(0, fn () => var_dump(Chime\thread_id() === $id));
run();
?>
--EXPECT--
at least 0.02
int(0)
bool(true)
bool(true)
