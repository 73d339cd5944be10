--TEST--
A destructor that runs when a timer lets go of its callback may arm and stop timers
--FILE--
<?php
use function Chime\{after, run};
require __DIR__ . '/../helpers.inc';

function guard($name) {
    $guard = new OnDestruct(function () use ($name) {
        after(60, 'time')->stop();
        after(0, say("armed by $name"));
    });
    return function () use ($guard) {};
}
after(0, guard('a spent timer'));
run();
after(60, guard('a stopped timer'))->stop();
run();
?>
--EXPECT--
armed by a spent timer
armed by a stopped timer
