--TEST--
Every finally is entered exactly once, even when each outlasts its grace
--FILE--
<?php
use function Chime\timeout;
require __DIR__ . '/timeouts.inc';

function nest($depth) {
    try {
        $depth ? nest($depth - 1) : forever();
    } finally {
        echo "finally $depth\n";
        $depth % 2 ? sleep(30) : forever();
    }
}
foreach ([0.02, 0] as $grace) {
    echo thrown(fn () => timeout(0.1, fn () => nest(3), $grace))::class, "\n";
}
?>
--EXPECT--
finally 0
finally 1
finally 2
finally 3
Chime\TimeoutException
finally 0
finally 1
finally 2
finally 3
Chime\TimeoutException
