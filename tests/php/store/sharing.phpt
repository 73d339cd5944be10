--TEST--
Shared parts cost their real size, and reads copy nothing
--INI--
chime.store_limit=256K
--FILE--
<?php
require __DIR__ . '/store.inc';

foreach (['text', new stdClass()] as $leaf) {
    for ($value = [$leaf], $i = 0; $i < 40; $i++) {
        $value = [$value, $value];
    }
    $store->set('k', $value);
    for ($read = $store->get('k'), $i = 0; $i < 40; $i++) {
        $read = $read[$i % 2];
    }
    show('leaf', $read);
}
refusal('inside an object', fn () => $store->set('k', (object) ['tree' => $value]));
$store->set('k', array_fill(0, 1000, str_repeat('x', 100000)));
unset($read);
$before = memory_get_usage();
$read = $store->get('k');
show('read', memory_get_usage() - $before, strlen($read[999]));
?>
--EXPECT--
leaf: ["text"]
leaf: [{}]
inside an object: Chime\StoreFullException
read: 0 100000
