--TEST--
NAN, and a period of zero or less, is a ValueError that changes nothing
--FILE--
<?php
use function Chime\{after, every, select, ticker, timer, timers};
require __DIR__ . '/../helpers.inc';

$ticker = ticker(60);
$timer = timer(60);
foreach ([
    fn () => after(NAN, 'time'), fn () => every(NAN, 'time'), fn () => timer(NAN), fn () => ticker(NAN),
    fn () => Chime\sleep(NAN), fn () => select([$timer], NAN), fn () => $timer->reset(NAN),
    fn () => every(0, 'time'), fn () => every(-1, 'time'), fn () => ticker(0), fn () => ticker(-INF),
    fn () => $ticker->reset(0), fn () => $ticker->reset(-1),
] as $i => $call) {
    $thrown = thrown($call);
    echo $thrown instanceof ValueError ? '' : "call $i: " . get_debug_type($thrown) . "\n";
}
var_dump(timers() === [$ticker, $timer], $ticker->remaining() > 30, $timer->remaining() > 30);
?>
--EXPECT--
bool(true)
bool(true)
bool(true)
