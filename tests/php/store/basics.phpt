--TEST--
Each method does what its name says, and each name has its own keys
--FILE--
<?php
require __DIR__ . '/store.inc';

$emptied = [5 => 1];
unset($emptied[5]);
$values = [null, true, false, 0, PHP_INT_MIN, 1.5, -INF, '', 'a', "a\0b", [], [[]], [3 => 'a', 'k' => [1], -1 => 2],
    array_filter([1, 0, 2, 0]), range(0, 99), str_repeat('x', 100000)];
foreach ($values as $i => $value) {
    $store->set("$i", $value);
}
show('read back', array_map(fn ($key) => $store->get($key, 'missing'), $store->keys()) === $values, $store->keys()[1]);
show('null', $store->has('0'), $store->get('none'), $store->get('none', 7), $store->has('none'));
show('delete', $store->delete('0'), $store->delete('0'));
$store->set("\0", $emptied);
$read = $store->get("\0");
$read[] = 'next';
show('next index', $read, $store->has(''));

$other = new Chime\ThreadStore('other');
$other->set('1', 'other');
show('names', (new Chime\ThreadStore('default'))->get('1'), $other->get('1'), $store == $other);
$store->clear();
unset($other);
show('clear', $store->keys(), (new Chime\ThreadStore('other'))->keys());
refusal('clone', fn () => clone $store);
refusal('serialize', fn () => serialize($store));
refusal('construct again', fn () => $store->__construct('other'));
?>
--EXPECT--
read back: true "1"
null: true null 7 false
delete: true false
next index: {"6":"next"} false
names: true "other" false
clear: [] ["1"]
clone: Error
serialize: Exception
construct again: Error
