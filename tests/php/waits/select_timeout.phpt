--TEST--
select() returns null after its whole timeout, and runs callbacks meanwhile
--FILE--
<?php
use function Chime\{after, now, select, timer};
require __DIR__ . '/../helpers.inc';

$timer = timer(3600);
after(0.005, say('callback'), preempt: false);
$start = now();
var_dump(select([$timer], 0.05));
at_least(0.05, now() - $start);
show('no wait', select([$timer], 0), select([$timer], -1), select([], 0.001), $timer->isPending());
?>
--EXPECT--
callback
NULL
at least 0.05
no wait: null null null true
