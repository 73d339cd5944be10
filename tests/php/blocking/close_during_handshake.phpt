--TEST--
A callback may close a socket during its TLS handshake
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_unless(extension_loaded('openssl'), 'needs openssl');
?>
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/peer.inc';

$peer = new Peer('$s = listen("tcp")');
$socket = $peer->connect();
after(0.1, fn () => fclose($socket));
show('handshake', @stream_socket_enable_crypto($socket, true, STREAM_CRYPTO_METHOD_TLS_CLIENT), is_resource($socket));
?>
--EXPECT--
handshake: false false
