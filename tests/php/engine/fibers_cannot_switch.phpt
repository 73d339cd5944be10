--TEST--
A callback runs inside a fiber, and cannot switch fibers
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/../helpers.inc';

$other = new Fiber(fn () => Fiber::suspend());
$other->start();
$fiber = new Fiber(function () use ($other) {
    $switch = function () use ($other) {
        $calls = [Fiber::suspend(...), $other->resume(...), (new Fiber(fn () => null))->start(...)];
        echo implode(' ', array_map(fn ($call) => get_debug_type(thrown($call)), $calls)), "\n";
    };
    interrupted_by($switch);
    after(0.001, $switch)->wait();
    Fiber::suspend('switching works again');
});
echo $fiber->start(), "\n";
?>
--EXPECT--
FiberError FiberError FiberError
FiberError FiberError FiberError
switching works again
