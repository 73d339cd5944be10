--TEST--
An exception from freeing a spent callback does not enter the interrupted code
--FILE--
<?php
use function Chime\{after, critical, on_error, timers};
require __DIR__ . '/../helpers.inc';

on_error(fn ($error) => show('handler', $error->getMessage()));
try {
    critical(function () {
        $guard = new OnDestruct(fn () => throw new LogicException('from the destructor'));
        after(0.001, function () use ($guard) {});
    });
    spin_until(fn () => !timers());
    echo "went on\n";
} catch (Throwable) {
    echo "caught\n";
}
?>
--EXPECT--
handler: "from the destructor"
went on
