--TEST--
An exception from freeing a spent callback does not enter the interrupted code
--FILE--
<?php
use function Chime\{after, critical, on_error};
require __DIR__ . '/../helpers.inc';

$handled = null;
on_error(fn ($error) => $GLOBALS['handled'] = $error->getMessage());
try {
    critical(function () {
        $guard = new OnDestruct(fn () => throw new LogicException('from the destructor'));
        after(0.001, function () use ($guard) {});
    });
    // timers() would hold the timer, and so move the destructor into this code.
    spin_until(fn () => $GLOBALS['handled']);
    show('handler', $handled);
    echo "went on\n";
} catch (Throwable) {
    echo "caught\n";
}
?>
--EXPECT--
handler: "from the destructor"
went on
