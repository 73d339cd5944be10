--TEST--
A deadline that passes inside a finally block waits for its end, or for the grace
--FILE--
<?php
use function Chime\{now, timeout};
require __DIR__ . '/timeouts.inc';

limited('ends', function () {
    try {} finally { overrun(); usleep(1000); echo "finally ends\n"; }
    forever();
});
$start = now();
limited('endless', function () { try {} finally { forever(); } }, 0.1, 0.1);
at_least(0.2, now() - $start);
try {} finally { limited('a finally around timeout()', forever(...)); }
?>
--EXPECT--
finally ends
ends: TimeoutException <- Cancelled
endless: TimeoutException <- Cancelled <- Cancelled
at least 0.2
a finally around timeout(): TimeoutException <- Cancelled
