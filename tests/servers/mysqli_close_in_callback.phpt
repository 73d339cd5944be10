--TEST--
Closing a blocked mysqli connection in a callback is a fatal error, not a crash
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/clients.inc';

register_shutdown_function(say('shut down'));
$client = new Client('mysqli');
after(0.1, fn () => $client->native->close());
$client->block(5);
echo "not reached\n";
?>
--EXPECTF--
Fatal error: %s
shut down
