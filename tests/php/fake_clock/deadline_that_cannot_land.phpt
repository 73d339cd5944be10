--TEST--
A sleep in which no exception can be made runs its course, and the deadline follows it
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_unless(PHP_VERSION_ID >= 80400, 'frameless calls came with PHP 8.4');
?>
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

Chime\FakeClock::start();
$start = Chime\now();
$error = thrown(fn () => Chime\timeout(1, function () {
    in_array('x', [new OnDestruct(fn () => print(sleep(60) . " s left\n"))], true);
    sleep(3600);
}));
show($error::class, Chime\now() - $start);
?>
--EXPECT--
0 s left
Chime\TimeoutException: 60
