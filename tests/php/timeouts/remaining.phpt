--TEST--
remaining() reports the earliest deadline
--FILE--
<?php
use function Chime\{remaining, timeout};
require __DIR__ . '/timeouts.inc';

$hundreds = fn () => (int) ceil(remaining() / 100);
show('none', remaining());
timeout(500, function () use ($hundreds) {
    show('nested', $hundreds(), timeout(200, $hundreds), timeout(900, $hundreds), $hundreds());
    $before = remaining();
    usleep(20000);
    at_least(0.02, $before - remaining());
});
thrown(fn () => timeout(0.1, function () { try { forever(); } finally { show('passed', remaining() <= 0); } }));
show('none', remaining());
?>
--EXPECT--
none: null
nested: 5 2 5 5
at least 0.02
passed: true
none: null
