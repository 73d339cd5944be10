--TEST--
A timeout cuts busy code in a callback whose interrupt an earlier timeout's alarm has shared
--FILE--
<?php
require __DIR__ . '/timeouts.inc';

// Both alarms ring during the one call into C.
function slow_call() { password_hash('', PASSWORD_BCRYPT, ['cost' => 10]); }

thrown(fn () => Chime\timeout(0.005, 'time'));
$timer = Chime\after(0.005, fn () => limited('callback', forever(...), 0.01));
slow_call();
spin_until(fn () => !$timer->isPending());
?>
--EXPECT--
callback: TimeoutException <- Cancelled
