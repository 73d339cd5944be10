--TEST--
Setting a key again gives it the new TTL, whether that is longer, shorter or none, and expired entries are cleared away
--FILE--
<?php
require __DIR__ . '/store.inc';

mt_srand(9);
$clock = Chime\FakeClock::start();
$ends = [];
for ($now = $step = $wrong = 0; $step < 20000; $step++) {
    $key = 'k' . mt_rand(0, 199);
    $ttl = mt_rand(0, 9) ? mt_rand(0, 100) : null;
    $store->set($key, mt_rand(0, 4) ? $step : "text $step", $ttl);
    $ends[$key] = $ttl === null ? INF : $now + $ttl;
    if (mt_rand(0, 19) === 0) {
        $clock->advance($passed = mt_rand(0, 10));
        $now += $passed;
        $expected = array_keys(array_filter($ends, fn ($end) => $end > $now));
        $wrong += count(array_diff($expected, $store->keys())) + count(array_diff($store->keys(), $expected));
    }
}
show('wrong', $wrong);

$clock->advance(100);
for ($i = 0; $i < 200; $i++) {
    $store->set('busy', "text $i");
}
show('cleared', Chime\stats()['store']['entries'] === count($store->keys()));
?>
--EXPECT--
wrong: 0
cleared: true
