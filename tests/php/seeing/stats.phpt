--TEST--
stats() counts this thread's timers, timeouts and store
--FILE--
<?php
use function Chime\{after, critical, every, stats, timeout, timer};
require __DIR__ . '/../helpers.inc';

$clock = Chime\FakeClock::start();
every(1, 'time');
after(3600, 'time');
critical(fn () => sleep(4));
timer(0.5)->wait();
thrown(fn () => timeout(0.25, fn () => sleep(1)));
$store = new Chime\ThreadStore();
$store->set('kept', 'value');
$store->set('brief', 'value', ttl: 0.125);
Chime\sleep(0.125);
array_map($store->get(...), ['kept', 'kept', 'brief']);
echo json_encode(stats()), "\n";
?>
--EXPECTF--
{"pending":2,"fired":2,"missed":3,"stolen":0,"timed_out":1,"worst_lateness":3,"store":{"entries":1,"bytes":%d,"hits":2,"misses":1,"evictions":0}}
