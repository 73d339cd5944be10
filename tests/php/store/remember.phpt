--TEST--
remember() makes a value once, null included, and its callable may use the store
--FILE--
<?php
require __DIR__ . '/store.inc';

show('null', $store->remember('null', counter($calls)), $store->remember('null', counter($calls)), $calls);
refusal('throws', fn () => $store->remember('k', fn () => throw new LogicException()));
refusal('unstorable', fn () => $store->remember('k', fn () => STDIN));
show('stored nothing', $store->has('k'));
show('meddles', $store->remember('k', function () use ($store) {
    $store->set('k', 'inner');
    interrupted_by($store->clear(...));
    return ['outer'];
}), $store->get('k'), $store->keys());

$magic = new class { function __call($name, $arguments) { return $name; } };
show('__call', $store->remember('m', [$magic, 'first']), $store->remember('m', [$magic, 'second']));
show('by reference', $store->remember('r', function &() { static $kept = [1]; return $kept; }));
$fiber = new Fiber(fn () => $store->remember('f', fn () => Fiber::suspend()));
$fiber->start();
$store->clear();
$fiber->resume('resumed');
show('fiber', $store->get('f'));
?>
--EXPECT--
null: null null 1
throws: LogicException
unstorable: TypeError
stored nothing: false
meddles: ["outer"] ["outer"] ["k"]
__call: "first" "first"
by reference: [1]
fiber: "resumed"
