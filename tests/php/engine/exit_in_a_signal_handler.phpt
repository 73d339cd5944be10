--TEST--
A callback ends the script cleanly from a signal's handler that runs while a cut call's exception is pending
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../timeouts/timeouts.inc';

register_shutdown_function(say('shutdown'));
pcntl_async_signals(true);
// Under a destructor, the script ends by longjmp.
pcntl_signal(SIGUSR1, function () { new OnDestruct(fn () => interrupted_by(fn () => exit("exit\n"))); });
limited('went on', fn () => exec('sleep 0.4; kill -USR1 ' . getmypid()), 0.3);
?>
--EXPECT--
exit
shutdown
