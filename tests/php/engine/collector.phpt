--TEST--
Callbacks wait until the cycle collector's destructors have returned
--FILE--
<?php
use function Chime\{after, timers};
require __DIR__ . '/../helpers.inc';

$garbage = new stdClass();
$garbage->self = $garbage;
$garbage->guard = new OnDestruct(function () {
    after(0, say('callback'));
    spin(0.01);
    usleep(2000);
    echo "destructor returns\n";
});
unset($garbage);
gc_collect_cycles();
spin_until(fn () => !timers());
?>
--EXPECT--
destructor returns
callback
