--TEST--
Transfers by curl run callbacks, keep their results and limits, and can be cut
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_unless(extension_loaded('curl'), 'needs curl');
?>
--FILE--
<?php
require __DIR__ . '/calls.inc';

check_calls('curl');
?>
--EXPECT--
curl curl_exec: callbacks ran, expired, as in stock, cut
curl curl_multi_select: callbacks ran, expired, as in stock, cut
