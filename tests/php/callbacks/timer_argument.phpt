--TEST--
A callback gets its Timer only if it has a required parameter
--FILE--
<?php
use function Chime\{after, run};
require __DIR__ . '/../helpers.inc';

after(0, fn () => show('none', func_num_args()));
after(0, fn ($ttl = 30) => show('optional', $ttl));
after(0, fn (...$all) => show('variadic', $all));
$timer = after(0, fn ($own, $ttl = 30) => show('required', $own === $GLOBALS['timer'], $ttl), preempt: false);
run();
?>
--EXPECT--
none: 0
optional: 30
variadic: []
required: true 30
