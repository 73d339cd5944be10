--TEST--
Callbacks do not nest: a wait inside a callback only waits
--FILE--
<?php
use function Chime\{after, critical, now, run, select, timer};
require __DIR__ . '/../helpers.inc';

after(0, function () {
    after(0, say('second'));
    after(0, say('third'), preempt: false);
    $start = now();
    spin(0.005);
    Chime\sleep(0.005);
    usleep(5000);
    timer(0.005)->wait();
    select([timer(0.005)]);
    critical(fn () => null);
    at_least(0.025, now() - $start);
    echo "first ends\n";
});
run();
?>
--EXPECT--
at least 0.025
first ends
second
third
