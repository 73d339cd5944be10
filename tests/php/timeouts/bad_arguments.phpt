--TEST--
A deadline that has passed throws without starting the work, and NAN is refused
--FILE--
<?php
use function Chime\{remaining, timeout};
require __DIR__ . '/timeouts.inc';

foreach ([0, -1, -INF, NAN] as $seconds) {
    echo thrown(fn () => timeout($seconds, say('started')))::class, "\n";
}
limited('grace', say('started'), 60, NAN);
echo thrown(fn () => timeout(1, 'no such function'))::class, "\n";
show('afterwards', remaining());
?>
--EXPECT--
Chime\TimeoutException
Chime\TimeoutException
Chime\TimeoutException
ValueError
grace: ValueError
TypeError
afterwards: null
