--TEST--
TLS reads, writes and handshakes run callbacks, keep their results and limits, and can be cut
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_unless(extension_loaded('openssl'), 'needs openssl');
?>
--FILE--
<?php
require __DIR__ . '/calls.inc';

check_calls('tls');
?>
--EXPECT--
tls fread: callbacks ran, expired, as in stock, cut
tls fgets: callbacks ran, expired, as in stock, cut
tls stream_get_contents: callbacks ran, expired, as in stock, cut
tls fwrite: callbacks ran, expired, as in stock, cut
tls connect: callbacks ran, expired, as in stock, cut
tls stream_socket_enable_crypto: callbacks ran, expired, as in stock, cut
