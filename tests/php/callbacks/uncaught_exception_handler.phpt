--TEST--
An uncaught exception from a callback reaches set_exception_handler() and ends the script
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/../helpers.inc';

set_exception_handler(fn ($error) => show('handler', $error->getMessage()));
register_shutdown_function(say('shutdown'));
try {
    after(0.001, fn () => throw new RuntimeException('from the callback'));
    sleep(30);
} catch (Throwable) {
    echo "caught\n";
}
echo "went on\n";
?>
--EXPECT--
handler: "from the callback"
shutdown
