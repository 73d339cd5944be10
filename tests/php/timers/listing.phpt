--TEST--
timers() lists the pending timers of both kinds, soonest first
--FILE--
<?php
use function Chime\{after, every, ticker, timer, timers};
require __DIR__ . '/../helpers.inc';

$made = [
    'd' => after(86400 * 400, 'time'), 'b' => timer(200), 'stopped' => after(1, 'time', preempt: false),
    'c' => every(3600, 'time'), 'a' => ticker(100), 'e' => timer(INF), 'spent' => after(0, 'time'),
];
$made['stopped']->stop();
$made['spent']->wait();
$names = fn () => implode(' ', array_map(fn ($timer) => array_search($timer, $made, true), timers()));
echo $names(), "\n";
$made['d']->reset(50);
$made['a']->reset(7200);
echo $names(), "\n";
var_dump(array_is_list(timers()), $made['d']->remaining() <= 50, $made['d']->remaining() > 20);
?>
--EXPECT--
a b c d e
d b c a e
bool(true)
bool(true)
bool(true)
