--TEST--
An exception from the on_error() handler is uncaught
--FILE--
<?php
use function Chime\{after, on_error, run};
require __DIR__ . '/../helpers.inc';

on_error(fn () => throw new LogicException('from the handler'));
try {
    after(0.001, fn () => throw new RuntimeException('from the callback'));
    run();
} catch (Throwable) {
    echo "caught\n";
}
echo "went on\n";
?>
--EXPECTF--
Fatal error: Uncaught %ALogicException: from the handler in %a
  thrown in %s on line %d
