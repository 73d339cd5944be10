--TEST--
A persistent socket is reused, unless a timeout left it in mid-exchange
--FILE--
<?php
use function Chime\{after, critical};
require __DIR__ . '/peer.inc';

for_each_transport(function ($transport) {
    $peer = echo_peer($transport);
    $open = fn () => $peer->connect(flags: STREAM_CLIENT_PERSISTENT);
    $first = $open();
    show('idle', cut(fn () => critical(fn () => fwrite($first, "one\n") && fgets($first)) && spin(20)), $open() === $first);

    // The peer is still silent, so only Chime can know that the socket is of no use.
    show('in mid-exchange', cut(fn () => fwrite($first, "slow\n") && fgets($first), 0.2));
    $release = after(0.1, $peer->release(...));
    $second = $open();
    fwrite($second, "new\n");
    echo fgets($second);
});
?>
--EXPECT--
idle: "cut" true
in mid-exchange: "cut"
new
