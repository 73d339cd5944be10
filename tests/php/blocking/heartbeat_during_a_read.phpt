--TEST--
A callback may write to the socket that the code is reading, and ask whether it has ended
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/peer.inc';

for_each_transport(function ($transport) {
    [$peer, $socket] = connected($transport, 'fwrite($c, "got "); fwrite($c, trim(fgets($c)) . trim(fgets($c)) . fgets($c))');
    $ticker = every(0.005, fn () => feof($socket) || fwrite($socket, "beat\n"));
    echo fgets($socket);
    $ticker->stop();
    show('timed out', stream_get_meta_data($socket)['timed_out']);
});
?>
--EXPECT--
got beatbeatbeat
timed out: false
