--TEST--
Expired entries go first, then the least recently used with a TTL, and never one without
--INI--
chime.store_limit=450000
--FILE--
<?php
require __DIR__ . '/store.inc';

$part = str_repeat('x', 100000);
$store->set('lasting', $part);
$store->set('a', $part, 3600);
$store->set('b', $part, 7200);
$store->set('expired', $part, 0.01);
usleep(20000);
$store->set('c', $part, 3600);
show('expired first', $store->keys());
$store->get('a');
(new Chime\ThreadStore('other'))->set('d', $part);
show('then the coldest', $store->keys());
refusal('too much', fn () => $store->set('a', str_repeat($part, 3)));
refusal('too much with a TTL', fn () => $store->set('e', str_repeat($part, 3), 60));
refusal('huge key', fn () => $store->increment(str_repeat($part, 5)));
show('unchanged', $store->keys(), $store->get('a') === $part);
$store->set('lasting', str_repeat($part, 3));
show('replacing frees its room', $store->keys());
?>
--EXPECT--
expired first: ["lasting","a","b","c"]
then the coldest: ["lasting","a","c"]
too much: Chime\StoreFullException
too much with a TTL: Chime\StoreFullException
huge key: Chime\StoreFullException
unchanged: ["lasting","a","c"] true
replacing frees its room: ["lasting"]
