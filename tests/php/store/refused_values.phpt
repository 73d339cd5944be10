--TEST--
A value that cannot be stored throws, and the old one stays
--FILE--
<?php
require __DIR__ . '/store.inc';

class Holder { function __construct(private $held) {} }
$store->set('k', 'old');
$cycle = [1];
$cycle[] = &$cycle;
$with_object = [new stdClass()];
$with_object[] = &$with_object;
$shared = nest(300, 1);
for ($chain = null, $i = 0; $i < 600; $i++) {
    $chain = new Holder($chain);
}
for ($containers = [], $i = 0; $i < 600; $i++) {
    $containers = [new ArrayObject($containers)];
}
[$queue, $storage] = [new SplQueue(), new SplObjectStorage()];
$queue[] = new SplQueue();
$queue[] = $storage[new stdClass()] = STDIN;
foreach ([
    'stream' => fopen('php://memory', 'r'), 'nested stream' => [['x' => STDIN]], 'property' => [new Holder([STDIN])],
    'dynamic property' => (object) ['a' => STDIN], 'closure' => fn () => 1, 'nested closure' => [new Holder(fn () => 1)],
    'closure in ArrayObject' => new ArrayObject([fn () => 1]), 'cycle' => $cycle, 'cycle with object' => $with_object,
    '513 levels' => nest(513, 1), '513 to an empty one' => nest(512, []), 'shared deeper' => [$shared, nest(300, $shared)],
    'chain' => $chain, 'chain of containers' => $containers, 'ArrayObject' => new ArrayObject([[STDIN]]),
    'SplQueue' => $queue, 'SplObjectStorage' => $storage, 'SplFixedArray' => SplFixedArray::fromArray([1, STDIN]),
] as $label => $value) {
    refusal($label, fn () => $store->set('k', $value));
}
show('kept', $store->get('k'));
$store->set('k', nest(512, 1));
show('512 levels', $store->get('k') === nest(512, 1));
?>
--EXPECT--
stream: TypeError
nested stream: TypeError
property: TypeError
dynamic property: TypeError
closure: TypeError
nested closure: TypeError
closure in ArrayObject: TypeError
cycle: ValueError
cycle with object: ValueError
513 levels: ValueError
513 to an empty one: ValueError
shared deeper: ValueError
chain: ValueError
chain of containers: ValueError
ArrayObject: TypeError
SplQueue: TypeError
SplObjectStorage: TypeError
SplFixedArray: TypeError
kept: "old"
512 levels: true
