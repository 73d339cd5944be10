--TEST--
Unwinding goes on from the right place after it has run a destructor and destroyed a suspended fiber
--FILE--
<?php
require __DIR__ . '/timeouts.inc';

function work() {
    $object = new OnDestruct(say('destructor'));
    $fiber = new Fiber(function () {
        try { str_pad('x', 1, Fiber::suspend()); } finally { echo "fiber\n"; }
    });
    $fiber->start();
    sleep(30);
}

echo thrown(fn () => Chime\timeout(0.1, function () {
    try { work(); } finally { echo "finally\n"; }
}))::class, "\n";
?>
--EXPECT--
destructor
fiber
finally
Chime\TimeoutException
