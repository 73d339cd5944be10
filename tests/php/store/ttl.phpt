--TEST--
An entry expires within a request, and never early
--FILE--
<?php
require __DIR__ . '/store.inc';

$start = Chime\now();
$store->set('brief', [1], 0.05);
$store->set('long', 1, 3600);
$store->set('endless', 1, INF);
$store->set('kept', 1, 0.05);
$store->set('kept', 2);
spin_until(fn () => !$store->has('brief'));
at_least(0.05, Chime\now() - $start);

$store->set('a', 1, 0.01);
$store->set('b', 1, 0.01);
$store->increment('c', 5, 0.01);
usleep(20000);
show('expired', $store->keys(), $store->get('a', 'gone'), $store->delete('b'), $store->increment('c'));
$store->set('long', 2, 0);
$store->set('endless', 2, -1);
refusal('NAN', fn () => $store->set('kept', 3, NAN));
show('left', $store->keys(), $store->get('kept'));
?>
--EXPECT--
at least 0.05
expired: ["long","endless","kept"] "gone" false 1
NAN: ValueError
left: ["kept","c"] 2
