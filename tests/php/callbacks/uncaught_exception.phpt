--TEST--
With no handler, a callback's exception is uncaught, and no catch in the interrupted code sees it
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/../helpers.inc';

register_shutdown_function(say('shutdown'));
try {
    after(0.001, fn () => throw new RuntimeException('from the callback'));
    spin_until(fn () => false);
} catch (Throwable) {
    echo "caught\n";
}
echo "went on\n";
?>
--EXPECTF--
Fatal error: Uncaught RuntimeException: from the callback in %s:%d
Stack trace:
%a
  thrown in %s on line %d
shutdown
