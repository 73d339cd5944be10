--TEST--
A wait blocks; it does not poll
--FILE--
<?php
use function Chime\{after, critical, select, ticker, timer};
require __DIR__ . '/../helpers.inc';

$cpu = fn () => ($usage = getrusage())['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec']
    + ($usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) / 1e6;
[$near, $far] = socket_pair();
$unread = [timer(0), ticker(0.00001)];
after(0, say('postponed'), preempt: false);
$start = $cpu();
usleep(200_000);
critical(fn () => Chime\sleep(0.2));
Chime\sleep(0.2);
select([$near], 0.2);
var_dump($cpu() - $start < 0.1);
?>
--EXPECT--
postponed
bool(true)
