--TEST--
Cancelling an error handler, an autoloader or silenced code leaves the engine as it was
--FILE--
<?php
use function Chime\remaining;
require __DIR__ . '/timeouts.inc';

$level = error_reporting();
limited('silenced', fn () => @forever());
show('level', error_reporting() === $level);

set_error_handler(fn ($level, $message) => $message === 'stuck' ? forever() : print("handled $message\n"));
limited('error handler', fn () => trigger_error('stuck'));
trigger_error('later');

spl_autoload_register(function ($class) {
    remaining() === null ? eval("class $class {}") : forever();
});
limited('autoloader', fn () => new Late());
echo (new Late())::class, "\n";
limited('eval', fn () => eval('for (;;);'));
?>
--EXPECT--
silenced: TimeoutException <- Cancelled
level: true
error handler: TimeoutException <- Cancelled
handled later
autoloader: TimeoutException <- Cancelled
Late
eval: TimeoutException <- Cancelled
