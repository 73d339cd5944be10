--TEST--
Replaced values are freed once nobody holds them, and holding them is bounded
--INI--
chime.store_limit=1M
memory_limit=8M
--FILE--
<?php
require __DIR__ . '/store.inc';

// Had they been kept, these would pass memory_limit many times over, and the writes would throw.
$rows = array_map(fn ($i) => ['id' => $i, 'text' => str_repeat('x', 500) . $i], range(0, 499));
for ($i = 0; $i < 200; $i++) {
    $store->set('k', $rows);
    $whole = $store->get('k');
    $parts[] = $whole[$i]['text'];
}
show('parts', $parts === array_column(array_slice($rows, 0, 200), 'text'));

refusal('hoarding', function () use ($store, $rows) {
    for ($i = 0; $i < 200; $i++) {
        $store->set('k', $rows);
        $hoard[] = $store->get('k');
    }
});
$store->set('k', $rows);
show('after letting go', $store->get('k') === $rows);
?>
--EXPECT--
parts: true
hoarding: Chime\StoreFullException
after letting go: true
