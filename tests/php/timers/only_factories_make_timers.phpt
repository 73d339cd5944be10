--TEST--
A Timer cannot be constructed, cloned, serialized or given properties
--FILE--
<?php
use Chime\Timer;
use function Chime\timer;
require __DIR__ . '/../helpers.inc';

$timer = timer(60);
foreach ([
    'new' => fn () => new Timer(),
    'reflection' => fn () => (new ReflectionClass(Timer::class))->newInstanceWithoutConstructor(),
    'clone' => fn () => clone $timer,
    'serialize' => fn () => serialize($timer),
    'unserialize' => fn () => unserialize('O:11:"Chime\Timer":0:{}'),
    'property' => fn () => $timer->extra = 1,
] as $name => $call) {
    echo "$name: ", get_debug_type(thrown($call)), "\n";
}
?>
--EXPECT--
new: Error
reflection: ReflectionException
clone: Error
serialize: Exception
unserialize: Exception
property: Error
