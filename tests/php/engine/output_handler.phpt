--TEST--
Callbacks wait until an output handler has returned
--FILE--
<?php
use function Chime\{after, timers};
require __DIR__ . '/../helpers.inc';

ob_start(function ($text) {
    after(0, function () {
        ob_start();
        echo "callback\n";
        ob_end_flush();
    });
    spin(0.01);
    usleep(2000);
    return strtoupper($text);
});
echo "handler\n";
ob_end_flush();
spin_until(fn () => !timers());
?>
--EXPECT--
HANDLER
callback
