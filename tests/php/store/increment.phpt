--TEST--
increment() counts, keeps the first TTL, and refuses to overflow
--FILE--
<?php
require __DIR__ . '/store.inc';

show('counts', $store->increment('n'), $store->increment('n', 5), $store->increment('n', -7, 1e-9), $store->get('n'));
$store->set('max', PHP_INT_MAX);
$store->set('text', '1');
refusal('up', fn () => $store->increment('max'));
refusal('down', fn () => $store->increment('n', PHP_INT_MIN));
refusal('text', fn () => $store->increment('text'));
show('unchanged', $store->get('max') === PHP_INT_MAX, $store->get('n'), $store->get('text'));
?>
--EXPECT--
counts: 1 6 -1 -1
up: ArithmeticError
down: ArithmeticError
text: TypeError
unchanged: true -1 "1"
