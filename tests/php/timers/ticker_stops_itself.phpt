--TEST--
A ticker that stops itself on tick 3 is called exactly 3 times
--FILE--
<?php
use Chime\Timer;
use function Chime\{every, run};
require __DIR__ . '/../helpers.inc';

$calls = 0;
every(0.001, function (Timer $ticker) use (&$calls) {
    if (++$calls === 3) {
        var_dump($ticker->stop(), $ticker->stop());
    }
});
run();
Chime\sleep(0.02);
echo "$calls calls\n";
?>
--EXPECT--
bool(true)
bool(false)
3 calls
