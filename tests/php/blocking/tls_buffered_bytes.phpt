--TEST--
Bytes that TLS has decrypted already are read without a wait
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_unless(extension_loaded('openssl'), 'needs openssl');
?>
--FILE--
<?php
use function Chime\timeout;
require __DIR__ . '/peer.inc';

[$peer, $socket] = connected('tls', 'fwrite($c, str_repeat("x", 8000))');
stream_set_read_buffer($socket, 0);
show('bytes', timeout(10, fn () => array_map(fn () => strlen(fread($socket, 2000)), range(1, 4))));
?>
--EXPECT--
bytes: [2000,2000,2000,2000]
