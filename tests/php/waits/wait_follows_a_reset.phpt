--TEST--
wait() follows a reset() that a callback makes meanwhile
--FILE--
<?php
use function Chime\{after, now, timer};
require __DIR__ . '/../helpers.inc';

$timer = timer(3600);
after(0.005, function () use ($timer, &$moved) {
    $moved = now();
    $timer->reset(0.02);
}, preempt: false);
at_least(0.02, $timer->wait() - $moved);
?>
--EXPECT--
at least 0.02
