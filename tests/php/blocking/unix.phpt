--TEST--
Unix socket reads and writes run callbacks, keep their results and limits, and can be cut
--FILE--
<?php
require __DIR__ . '/calls.inc';

check_calls('unix');
?>
--EXPECT--
unix fread: callbacks ran, expired, as in stock, cut
unix fgets: callbacks ran, expired, as in stock, cut
unix stream_get_contents: callbacks ran, expired, as in stock, cut
unix fwrite: callbacks ran, expired, as in stock, cut
