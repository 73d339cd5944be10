--TEST--
Chime\sleep() lasts its full length and runs callbacks
--FILE--
<?php
use function Chime\{after, every};
require __DIR__ . '/../helpers.inc';

$ticks = 0;
$ticker = every(0.002, counter($ticks), preempt: false);
$start = hrtime(true);
Chime\sleep(0.2);
at_least(0.2, (hrtime(true) - $start) / 1e9);
at_least(2, $ticks);
$ticker->stop();

after(0, say('due callbacks run in a sleep of no length'), preempt: false);
Chime\sleep(0);
Chime\sleep(-INF);
echo "end\n";
?>
--EXPECT--
at least 0.2
at least 2
due callbacks run in a sleep of no length
end
