--TEST--
A timer that an earlier callback stops or resets does not fire, though it was due
--FILE--
<?php
use function Chime\{after, critical};
require __DIR__ . '/../helpers.inc';

critical(function () {
    after(0, function () use (&$stopped, &$moved) { show('prevented', $stopped->stop(), $moved->reset(60)); });
    $stopped = after(0, say('stale'));
    $moved = after(0, say('stale'));
    after(0, say('last'));
    spin(0.002);
});
Chime\sleep(0.01);
?>
--EXPECT--
prevented: true true
last
