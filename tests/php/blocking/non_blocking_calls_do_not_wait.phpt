--TEST--
Calls that must not wait still do not, with a timer pending
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/peer.inc';

$pending = after(60, fn () => null);
for_each_transport(function ($transport) {
    [$peer, $socket] = connected($transport, '');
    stream_set_blocking($socket, false);
    show('socket', fread($socket, 10), fwrite($socket, str_repeat('x', LARGE)) < LARGE, feof($socket));
});
$peer = new Peer('echo "\n"');
stream_set_blocking($peer->output(), false);
[$read, $none] = [[$peer->output()], null];
show('pipe', fread($peer->output(), 10), stream_select($read, $none, $none, 0));
show('listener', stream_socket_recvfrom(stream_socket_server('tcp://127.0.0.1:0'), 10));

flock($holder = fopen($peer->scratch, 'r'), LOCK_EX);
show('flock', flock(fopen($peer->scratch, 'r'), LOCK_EX | LOCK_NB, $would_block), $would_block);
?>
--EXPECT--
socket: "" true false
pipe: "" 0
listener: false
flock: false 1
