--TEST--
Timers with the same delay fire in the order they were armed
--FILE--
<?php
use function Chime\{after, run};
require __DIR__ . '/../helpers.inc';

foreach ([0, 0.02] as $delay) {
    $fired = [];
    for ($i = 0; $i < 500; $i++) {
        after($delay, function () use ($i, &$fired) { $fired[] = $i; });
    }
    run();
    var_dump($fired === range(0, 499));
}
?>
--EXPECT--
bool(true)
bool(true)
