--TEST--
A deadline that waits for a finally block leaves the timeouts inside that block to themselves
--FILE--
<?php
use function Chime\timeout;
require __DIR__ . '/timeouts.inc';

limited('inner returns', function () {
    try {} finally {
        echo timeout(60, function () { overrun(); return "its value\n"; });
        echo "finally ends\n";
    }
    forever();
});
limited('inner times out', function () {
    try {} finally {
        limited('inner', forever(...), 0.2);
        echo "finally ends\n";
    }
    forever();
});

// Cutting the block must free the Cancelled that was waiting in it.
$error = thrown(fn () => timeout(0.1, function () {
    try {} finally { timeout(60, forever(...)); }
}, 0.1));
echo chain($error), "\n";
$first = WeakReference::create($error->getPrevious()->getPrevious());
$error = null;
var_dump($first->get());
?>
--EXPECT--
its value
finally ends
inner returns: TimeoutException <- Cancelled
inner: TimeoutException <- Cancelled
finally ends
inner times out: TimeoutException <- Cancelled
Chime\TimeoutException <- Chime\Cancelled <- Chime\Cancelled
NULL
