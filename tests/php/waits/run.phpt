--TEST--
run() returns once no callback timer is pending
--FILE--
<?php
use function Chime\{after, run, ticker, timers};
require __DIR__ . '/../helpers.inc';

run();
$waitable = ticker(3600);
after(0.002, function () {
    echo "first\n";
    after(0.002, say('armed by the first'), preempt: false);
}, preempt: false);
run();
$far = after(3600, say('fired'), preempt: false);
after(0.002, $far->stop(...), preempt: false);
run();
var_dump(timers() === [$waitable]);
?>
--EXPECT--
first
armed by the first
bool(true)
