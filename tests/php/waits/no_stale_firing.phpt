--TEST--
A timer that expired unread delivers nothing stale after reset() or stop()
--FILE--
<?php
use function Chime\{now, select, ticker, timer};
require __DIR__ . '/../helpers.inc';

$timer = timer(0.001);
Chime\sleep(0.01);
$start = now();
var_dump($timer->reset(0.1));
$due = $timer->wait();
at_least(0.1, now() - $start);
at_least(0.1, $due - $start);

foreach ([timer(0.001), ticker(0.001)] as $timer) {
    Chime\sleep(0.01);
    show('stop', $timer->stop(), $timer->wait(), select([$timer], 0));
}
?>
--EXPECT--
bool(true)
at least 0.1
at least 0.1
stop: true null null
stop: true null null
