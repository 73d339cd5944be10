--TEST--
Accept, stream_select(), recvfrom, flock() and the http wrapper run callbacks, keep their results and limits, and can be cut
--FILE--
<?php
require __DIR__ . '/calls.inc';

check_calls('wait');
?>
--EXPECT--
wait stream_socket_accept: callbacks ran, expired, as in stock, cut
wait stream_select: callbacks ran, expired, as in stock, cut
wait stream_socket_recvfrom: callbacks ran, as in stock, cut
wait flock: callbacks ran, as in stock, cut
wait http wrapper: callbacks ran, expired, as in stock, cut
