--TEST--
Neither a timeout nor a callback takes a backtrace while a frameless call is freeing its operands
--FILE--
<?php
require __DIR__ . '/timeouts.inc';

Chime\on_error(counter($errors));
$ticker = Chime\every(0.001, fn () => throw new Exception());
$slow = fn () => new OnDestruct(fn () => spin(0.01));
$thrown = thrown(fn () => Chime\timeout(0.002, function () use ($slow) {
    \in_array(mt_rand(), [str_repeat('x', 100), $slow()], true);
    spin(5);
}, grace: 0));
spin_until(function () use (&$errors) { return $errors; });
echo $thrown::class, "\n";
var_dump(strlen(print_r($thrown->getPrevious()->getTrace(), true)) > 0);
?>
--EXPECT--
Chime\TimeoutException
bool(true)
