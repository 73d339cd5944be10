--TEST--
critical() postpones callbacks, nests, and runs every one of them right after
--FILE--
<?php
use Chime\Timer;
use function Chime\{after, critical, every, timers};
require __DIR__ . '/../helpers.inc';

$result = critical(function () {
    after(0, say('first'));
    every(0.001, function (Timer $ticker) {
        echo "tick\n";
        $ticker->stop();
    });
    critical(fn () => spin(0.01));
    echo "inner returned\n";
    usleep(2000);
    Chime\sleep(0.002);
    echo "outer returns\n";
    return ['value'];
});
spin_until(fn () => !timers());
show('result', $result);

critical(function () {
    after(0, say('right after'));
    spin(0.005);
});
spin(0);
echo "next statement\n";
?>
--EXPECT--
inner returned
outer returns
first
tick
result: ["value"]
right after
next statement
