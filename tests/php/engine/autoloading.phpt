--TEST--
Callbacks wait until an autoloader has returned
--FILE--
<?php
use function Chime\{after, timers};
require __DIR__ . '/../helpers.inc';

spl_autoload_register(function ($class) {
    after(0, fn () => show('callback', (new Lazy())::class));
    spin(0.01);
    usleep(2000);
    eval("class $class {}");
    echo "loaded\n";
});
new Lazy();
spin_until(fn () => !timers());
?>
--EXPECT--
loaded
callback: "Lazy"
