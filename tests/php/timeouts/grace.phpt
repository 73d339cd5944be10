--TEST--
Clean-up gets its grace, and Cancelled comes again after each one
--FILE--
<?php
use Chime\Cancelled;
use function Chime\{now, timeout};
require __DIR__ . '/timeouts.inc';

limited('slow clean-up', function () {
    try { forever(); } catch (Cancelled) { spin(0.05); echo "catch ends\n"; } finally { usleep(50000); echo "finally ends\n"; }
});

$start = now();
$times = [];
thrown(function () use (&$times) {
    timeout(0.1, function () use (&$times) {
        while (count($times) < 3) {
            try { forever(); } catch (Cancelled) { $times[] = now(); }
        }
    }, 0.2);
});
foreach ([0.1, 0.3, 0.5] as $i => $bound) at_least($bound, $times[$i] - $start);

$start = now();
thrown(fn () => timeout(0.1, function () { try { forever(); } finally { forever(); } }));
at_least(1.1, now() - $start);
?>
--EXPECT--
catch ends
finally ends
slow clean-up: TimeoutException <- Cancelled
at least 0.1
at least 0.3
at least 0.5
at least 1.1
