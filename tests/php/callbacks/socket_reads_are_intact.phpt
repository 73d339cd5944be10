--TEST--
A read returns the same bytes under a ticker, and a socket's own timeout still expires
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/../helpers.inc';

[$near, $far] = socket_pair();
$ticker = every(0.001, fn () => null);
$writer = proc_open(['sh', '-c', 'printf half; sleep 0.05; echo " a line"'], [1 => $far], $pipes);
echo fgets($near);
proc_close($writer);

[$near, $far] = socket_pair();
stream_set_timeout($near, 0, 50_000);
show('silence', fgets($near), stream_get_meta_data($near)['timed_out']);
?>
--EXPECT--
half a line
silence: false true
