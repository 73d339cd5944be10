--TEST--
Objects are serialized, also inside arrays, and references are followed
--FILE--
<?php
require __DIR__ . '/store.inc';

enum Suit { case Hearts; }
class Connection {
    public $stream = STDIN;
    public $name = 'db';
    function __sleep() { return ['name']; }
}
$object = new stdClass();
$object->self = $object;
$number = 1;
$store->set('k', ['a' => $object, 'b' => [$object, Suit::Hearts], 'c' => &$number, 'd' => &$number, 'e' => ['plain']]);
$store->set('plain', [&$number, &$number]);
$number = $object->late = 2;

$read = $store->get('k');
$read['c'] = 3;
show('identity', $read['a'] === $read['b'][0], $read['a']->self === $read['a'], $read['a'] === $store->get('k')['a']);
show('contents', $read['b'][1] === Suit::Hearts, isset($read['a']->late), $read['d'], $read['e'], $store->get('plain'));
$store->set('k', new Connection());
show('__sleep', $store->get('k')->name);
$store->set('k', new DateTimeImmutable('2020-01-02 UTC'));
show('date', $store->get('k')->format('Y-m-d'));
?>
--EXPECT--
identity: true true false
contents: true false 1 ["plain"] [1,1]
__sleep: "db"
date: "2020-01-02"
