--TEST--
A timeout harms neither a socket between exchanges nor one that the work never touched
--FILE--
<?php
use function Chime\{timeout, critical};
require __DIR__ . '/peer.inc';

for_each_transport(function ($transport) {
    [$used, $untouched] = [echo_peer($transport), echo_peer($transport)];
    [$a, $b] = [$used->connect(), $untouched->connect()];
    fwrite($b, "asked before\n");
    show('work', cut(fn () => critical(fn () => fwrite($a, "one\n") && fgets($a)) && spin(20), 0.2));
    fwrite($a, "two\n");
    echo fgets($a), fgets($b);

    timeout(30, fn () => fwrite($a, "asked in time\n"));
    echo fgets($a);
});
?>
--EXPECT--
work: "cut"
two
asked before
asked in time
