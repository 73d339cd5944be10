--TEST--
No deadline is early
--FILE--
<?php
use function Chime\{now, timeout};
require __DIR__ . '/timeouts.inc';

$early = 0;
for ($i = 0; $i < 300; $i++) {
    $start = now();
    thrown(fn () => timeout(0.0015, forever(...)));
    $early += now() - $start < 0.0015 - 1e-6;
}
show('early', $early);
spin(0.2);
$start = now();
limited('after computing', forever(...));
at_least(0.1, now() - $start);
?>
--EXPECT--
early: 0
after computing: TimeoutException <- Cancelled
at least 0.1
