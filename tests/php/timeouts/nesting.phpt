--TEST--
The earliest deadline wins, and only its own timeout() reports it
--FILE--
<?php
use Chime\TimeoutException;
use function Chime\{critical, timeout};
require __DIR__ . '/timeouts.inc';

limited('outer first', function () {
    try { timeout(0.2, forever(...)); } catch (TimeoutException) { echo "inner reported\n"; }
});
limited('inner passes during clean-up', function () {
    try {
        timeout(0.2, function () { try { forever(); } finally { spin(0.3); echo "cleaned up\n"; } });
    } catch (TimeoutException) { echo "inner reported\n"; }
});
limited('both passed', function () {
    try { timeout(0.05, fn () => [critical(fn () => spin(0.15)), forever()]); } catch (TimeoutException) { echo "inner reported\n"; }
});
limited('inner first', function () {
    limited('inner', forever(...));
    spin(0.01);
}, 60);
limited('a timeout in clean-up', function () { try { forever(); } finally { limited('clean-up', forever(...), 0.01); } });
function deep($depth) { return $depth ? timeout(60, fn () => deep($depth - 1)) : forever(); }
limited('deep', fn () => deep(100));
?>
--EXPECT--
outer first: TimeoutException <- Cancelled
cleaned up
inner passes during clean-up: TimeoutException <- Cancelled
both passed: TimeoutException <- Cancelled
inner: TimeoutException <- Cancelled
inner first: nothing
clean-up: TimeoutException <- Cancelled
a timeout in clean-up: TimeoutException <- Cancelled
deep: TimeoutException <- Cancelled
