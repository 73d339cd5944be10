--TEST--
Pipe reads and writes run callbacks, keep their results and limits, and can be cut
--FILE--
<?php
require __DIR__ . '/calls.inc';

check_calls('pipe');
?>
--EXPECT--
pipe fgets: callbacks ran, as in stock, cut
pipe fwrite: callbacks ran, as in stock, cut
