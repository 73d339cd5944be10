--TEST--
TCP reads and writes run callbacks, keep their results and limits, and can be cut
--FILE--
<?php
require __DIR__ . '/calls.inc';

check_calls('tcp');
?>
--EXPECT--
tcp fread: callbacks ran, expired, as in stock, cut
tcp fgets: callbacks ran, expired, as in stock, cut
tcp stream_get_contents: callbacks ran, expired, as in stock, cut
tcp fwrite: callbacks ran, expired, as in stock, cut
