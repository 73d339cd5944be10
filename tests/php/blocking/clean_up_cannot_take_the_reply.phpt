--TEST--
The catch and finally blocks of cancelled work do not get the old reply either
--FILE--
<?php
require __DIR__ . '/peer.inc';

for_each_transport(function ($transport) {
    $peer = echo_peer($transport);
    $socket = $peer->connect();
    show('work', cut(function () use ($socket) {
        try {
            fwrite($socket, "old\n");
            spin(20);
        } finally {
            fwrite($socket, "rollback\n");
            show('clean-up', ...with_warnings(fn () => fgets($socket)));
        }
    }, 0.2));
});
?>
--EXPECT--
clean-up: false ["warning"]
work: "cut"
