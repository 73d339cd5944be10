--TEST--
A deadline belongs to its fiber, which gets it on resuming
--FILE--
<?php
use function Chime\remaining;
require __DIR__ . '/timeouts.inc';

$fiber = new Fiber(fn () => limited('resumed', function () { Fiber::suspend(); forever(); }));
$fiber->start();
show('main', remaining());
spin(0.15);
usleep(1000);
$fiber->resume();

limited('main', function () {
    (new Fiber(function () {
        show('fiber', remaining());
        spin(0.15);
        usleep(1000);
        echo "fiber ends\n";
    }))->start();
    forever();
});

$fibers = [];
foreach (['a' => 3600, 'b' => 0.1, 'c' => 3600] as $name => $seconds) {
    $fibers[$name] = new Fiber(fn () => limited($name, function () { while (Fiber::suspend()); }, $seconds));
    $fibers[$name]->start();
}
while (!$fibers['b']->isTerminated()) foreach ($fibers as $fiber) $fiber->resume(true);
$fibers['a']->resume(false);
$fibers['c']->throw(new LogicException());
?>
--EXPECT--
main: null
resumed: TimeoutException <- Cancelled
fiber: null
fiber ends
main: TimeoutException <- Cancelled
b: TimeoutException <- Cancelled
a: nothing
c: LogicException
