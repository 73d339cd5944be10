--TEST--
In every zone that PHP knows, offsets change more than two days apart and span less than two days, as the search assumes
--SKIPIF--
<?php PHP_INT_SIZE === 8 || die('skip its dates need 64-bit integers'); ?>
--FILE--
<?php
$changes = 0;
foreach (DateTimeZone::listIdentifiers() as $name) {
    $transitions = (new DateTimeZone($name))->getTransitions(-5_000_000_000, 4_000_000_000);
    $offsets = array_column($transitions, 'offset');
    max($offsets) - min($offsets) < 2 * 86400 || print("$name spans too much\n");
    $previous = array_shift($transitions);
    foreach ($transitions as $transition) {
        if ($transition['offset'] !== $previous['offset']) {
            $transition['ts'] - $previous['ts'] > 2 * 86400 || print("$name changes again at $transition[time]\n");
            $previous = $transition;
            $changes++;
        }
    }
}
var_dump($changes > 10_000);
?>
--EXPECT--
bool(true)
