--TEST--
Callbacks wait until an error handler has returned, so that it sees their warnings
--FILE--
<?php
use function Chime\{after, timers};
require __DIR__ . '/../helpers.inc';

set_error_handler(function ($level, $message) {
    if ($message === 'main') {
        after(0, fn () => trigger_error('callback', E_USER_WARNING));
        spin(0.01);
        usleep(2000);
    }
    echo "handled $message\n";
});
trigger_error('main', E_USER_WARNING);
spin_until(fn () => !timers());

restore_error_handler();
interrupted_by(say('with the handler removed'));
?>
--EXPECT--
handled main
handled callback
with the handler removed
