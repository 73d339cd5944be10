--TEST--
max_execution_time still ends a script under a ticker
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/../helpers.inc';

set_time_limit(1);
every(0.001, fn () => null);
spin_until(fn () => false);
?>
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %s on line %d%A
