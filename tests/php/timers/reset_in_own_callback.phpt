--TEST--
reset() works inside the timer's own callback
--FILE--
<?php
use Chime\Timer;
use function Chime\{after, every, now, run};
require __DIR__ . '/../helpers.inc';

$calls = 0;
after(0.001, function (Timer $timer) use (&$calls) {
    if (++$calls < 3) {
        show('one-shot', $timer->isPending(), $timer->reset(), $timer->isPending());
    }
});
run();
echo "$calls calls\n";

every(0.001, function (Timer $ticker) {
    static $changed;
    if ($changed === null) {
        $changed = now();
        show('ticker', $ticker->reset(0.05));
    } else {
        at_least(0.05, now() - $changed);
        $ticker->stop();
    }
});
run();
?>
--EXPECT--
one-shot: false false true
one-shot: false false true
3 calls
ticker: true
at least 0.05
