--TEST--
Keys stay findable while their number swells and shrinks, those that share PHP's hash too
--FILE--
<?php
require __DIR__ . '/store.inc';

// "Ez" and "FY" have the same hash, and so has any string of them.
$keys = array_map(fn ($i) => strtr(sprintf('%07b', $i), ['Ez', 'FY']), range(0, 127));
array_push($keys, '', ...array_map(fn ($i) => "key:$i", range(1, 3000)));

mt_srand(2);
$model = [];
$wrong = 0;
foreach ([90, 2, 60, 0, 100, 0] as $percent) {
    shuffle($keys);
    foreach ($keys as $step => $key) {
        if (mt_rand(0, 99) < $percent) {
            $store->set($key, $model[$key] = $step);
        } else {
            $wrong += $store->delete($key) !== isset($model[$key]);
            unset($model[$key]);
        }
    }
    foreach ($keys as $key) {
        $wrong += $store->get($key) !== ($model[$key] ?? null);
    }
    $wrong += $store->keys() !== array_keys($model);
}
show('wrong', $wrong);
?>
--EXPECT--
wrong: 0
