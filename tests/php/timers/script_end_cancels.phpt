--TEST--
The end of the script cancels its timers and does not wait for them
--FILE--
<?php
use function Chime\{after, every, ticker, timer};
require __DIR__ . '/../helpers.inc';

after(3600, say('fired'));
every(3600, say('ticked'));
after(0, say('fired without a wait'), preempt: false);
$held = [timer(3600), ticker(0.001)];
register_shutdown_function(fn () => after(3600, say('fired from shutdown')));
$late = new OnDestruct(fn () => every(3600, say('fired from a destructor')));
echo "end\n";
?>
--EXPECT--
end
