--TEST--
Random operations agree with an array, through expiry, eviction and edits to what was read
--INI--
chime.store_limit=24K
--FILE--
<?php
require __DIR__ . '/store.inc';

const LIMIT = 24576;

function random_value($depth = 0) {
    global $held;
    switch (mt_rand(0, $depth < 3 ? 7 : 3)) {
        case 0: return [null, true, false, 0.5][mt_rand(0, 3)];
        case 1: return mt_rand(0, 99);
        case 2: return 's' . mt_rand();
        case 3: return str_repeat(chr(mt_rand(97, 122)), mt_rand(0, $depth ? 300 : 15000));
        case 4: return $held && $depth < 2 ? $held[array_rand($held)][0] : [];
    }
    for ($array = [], $n = mt_rand(0, 5), $list = mt_rand(0, 1); $n > 0; $n--) {
        $array[$list ? count($array) : ['a', 'b', 'c', 3, -4][mt_rand(0, 4)]] = random_value($depth + 1);
    }
    return $array;
}

function edit(&$value, $choice) {
    if (is_array($value) && $value && $choice % 4) {
        edit($value[array_keys($value)[$choice % count($value)]], $choice >> 2);
    } elseif (is_array($value)) {
        $value['edited'] = $choice;
    } else {
        $value .= '!';
    }
}

function check($holds, $what) {
    $holds || exit("step {$GLOBALS['step']}: $what\n");
}

mt_srand(4);
// The entries, oldest first; the keys with a TTL, coldest first; pairs of a value that was read and its twin.
$model = $by_use = $held = [];
$evicted = $refused = 0;
for ($step = 0; $step < 10000; $step++) {
    $key = 'k' . mt_rand(0, 39);
    $used = false;
    $operation = mt_rand(0, 99);
    if ($operation < 45) {
        $value = random_value();
        $ttl = [null, null, 3600, INF, 1e-6, 0][mt_rand(0, 5)];
        if ($error = thrown(fn () => $store->set($key, $value, $ttl))) {
            $lasting = [array_diff_key($model, $by_use), $value];
            check($error instanceof Chime\StoreFullException && strlen(serialize($lasting)) > LIMIT / 4, 'refusal');
            $refused++;
        } else {
            $model[$key] = fresh($value);
            unset($by_use[$key]);
            if ($ttl >= 1) {
                $by_use[$key] = true;
            } elseif ($ttl !== null) {
                spin(2e-6);
                unset($model[$key]);
            }
            while ($by_use && ($coldest = array_key_first($by_use)) !== $key && !$store->has($coldest)) {
                unset($model[$coldest], $by_use[$coldest]);
                $evicted++;
            }
        }
    } elseif ($operation < 75) {
        $read = $store->get($key, 'missing');
        $twin = ($used = array_key_exists($key, $model)) ? $model[$key] : 'missing';
        check($read === $twin, 'get');
        if (is_array($read) && $read && mt_rand(0, 1)) {
            [$read, $twin] = [$read[$part = array_rand($read)], $twin[$part]];
        }
        $held[mt_rand(0, 19)] = [$read, $twin];
    } elseif ($operation < 88 && $held) {
        $slot = array_rand($held);
        edit($held[$slot][0], $choice = mt_rand());
        edit($held[$slot][1], $choice);
    } elseif ($operation < 92 && is_int($model[$key] ?? null)) {
        check($store->increment($key, 3) === ($model[$key] += 3), 'increment');
        $used = true;
    } elseif ($step % 100 === 0) {
        $store->clear();
        $model = $by_use = [];
    } else {
        check($store->delete($key) === array_key_exists($key, $model), 'delete');
        unset($model[$key], $by_use[$key]);
    }
    if ($used && isset($by_use[$key])) {
        unset($by_use[$key]);
        $by_use[$key] = true;
    }
    check($store->keys() === array_keys($model), 'keys');
    check(array_column($held, 0) === array_column($held, 1), 'a held value changed');
    check(array_sum(array_map('strlen', array_filter($model, 'is_string'))) <= LIMIT, 'over the limit');
}
show('evictions and refusals', $evicted > 100, $refused > 10);
?>
--EXPECT--
evictions and refusals: true true
