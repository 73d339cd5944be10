--TEST--
Connects run callbacks, keep their results and limits, and can be cut
--FILE--
<?php
require __DIR__ . '/calls.inc';

check_calls('connect');
?>
--EXPECT--
connect stream_socket_client: callbacks ran, expired, as in stock, cut
connect fsockopen: callbacks ran, expired, as in stock, cut
