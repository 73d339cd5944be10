--TEST--
A blocked read ends at once when a callback's feof() has drawn the reply into the TLS layer
--FILE--
<?php
require __DIR__ . '/peer.inc';

for_each_transport(function ($transport) {
    [$peer, $socket] = connected($transport, 'gate(); fwrite($c, "reply\n")');
    stream_set_timeout($socket, 12);
    Chime\after(0.05, function () use ($peer, $socket) {
        $peer->release();
        usleep(100000);
        feof($socket);
    });
    $start = hrtime(true);
    echo fgets($socket);
    show('before the socket times out', hrtime(true) - $start < 10e9);
});
?>
--EXPECT--
reply
before the socket times out: true
