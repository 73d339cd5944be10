--TEST--
exit() in a callback ends a blocked read
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/peer.inc';

[$near, $far] = socket_pair();
register_shutdown_function(say('shut down'));
after(0.05, fn () => exit("exit\n"));
fgets($near);
echo "not reached\n";
?>
--EXPECT--
exit
shut down
