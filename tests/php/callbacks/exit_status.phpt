--TEST--
exit() in a callback exits as it does anywhere, and so does an uncaught exception
--EXTENSIONS--
pcntl
--FILE--
<?php
use function Chime\{after, on_error, run};
require __DIR__ . '/../helpers.inc';

foreach (['loop' => fn () => spin(30), 'sleep' => fn () => sleep(30), 'run' => run(...)] as $name => $work) {
    in_child(function () use ($name, $work) {
        on_error(say('handler'));
        register_shutdown_function(say("shutdown after $name"));
        $GLOBALS['global'] = new OnDestruct(say('destructor'));
        try {
            after(0.001, fn () => exit(7));
            $work();
        } finally {
            echo "finally\n";
        }
    });
}
in_child(function () {
    ini_set('display_errors', '0');
    after(0.001, fn () => throw new Exception());
    spin(30);
});
?>
--EXPECT--
shutdown after loop
destructor
child status 7
shutdown after sleep
destructor
child status 7
shutdown after run
destructor
child status 7
child status 255
