--TEST--
Timeouts work in shutdown functions and in the last destructors
--FILE--
<?php
require __DIR__ . '/timeouts.inc';

register_shutdown_function(fn () => limited('shutdown function', forever(...), 0.01));
register_shutdown_function(fn () => limited('sleep', fn () => sleep(3600), 0.01));
$global = new OnDestruct(fn () => limited('destructor', forever(...), 0.01));
?>
--EXPECT--
shutdown function: TimeoutException <- Cancelled
sleep: TimeoutException <- Cancelled
destructor: TimeoutException <- Cancelled
