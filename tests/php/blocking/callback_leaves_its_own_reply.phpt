--TEST--
The code never gets a reply that a callback began to read and left
--FILE--
<?php
require __DIR__ . '/peer.inc';

for_each_transport(function ($transport) {
    $peer = echo_peer($transport);
    $socket = $peer->connect();
    interrupted_by(function () use ($socket) {
        fwrite($socket, "slow\n");
        show('callback', cut(fn () => fgets($socket)));
    });
    $peer->release();
    fwrite($socket, "mine\n");
    show('code', ...with_warnings(fn () => fgets($socket)));
});
?>
--EXPECT--
callback: "cut"
code: false ["warning"]
