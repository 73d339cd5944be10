--TEST--
Starting subprocesses disturbs no timer
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/../helpers.inc';

$ticks = 0;
$ticker = every(0.001, counter($ticks));
for ($i = 0; $i < 10; $i++) {
    echo proc_close(proc_open(['sh', '-c', "exit $i"], [], $pipes));
    $ticks = 0;
    spin_until(fn () => $GLOBALS['ticks'] > 0);
}
?>
--EXPECT--
0123456789
