--TEST--
A ticker that is always due does not keep a wait from ending
--FILE--
<?php
use Chime\Timer;
use function Chime\{after, every, select, timer};
require __DIR__ . '/../helpers.inc';

$ticker = every(0.001, fn () => spin(0.005), preempt: false);
Chime\sleep(0.02);
show('ended', is_float(timer(0.02)->wait()), select([timer(3600)], 0.02));
$ticker->stop();
after(0, fn (Timer $timer) => $timer->reset(0), preempt: false);
Chime\sleep(0.02);
echo "end\n";
?>
--EXPECT--
ended: true null
end
