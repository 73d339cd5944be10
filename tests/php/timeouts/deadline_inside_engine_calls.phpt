--TEST--
A deadline waits for destructors, the collector and output handlers, but no longer than the grace
--FILE--
<?php
require __DIR__ . '/timeouts.inc';

limited('destructor', function () {
    new OnDestruct(function () { overrun(); usleep(1000); echo "destructor ends\n"; });
    forever();
});
limited('endless destructor', function () { new OnDestruct(forever(...)); }, 0.1, 0.01);
limited('collector', function () {
    $garbage = new stdClass();
    $garbage->cycle = [$garbage, new OnDestruct(function () { overrun(); echo "destructor ends\n"; })];
    unset($garbage);
    gc_collect_cycles();
    forever();
});
limited('output handler', function () {
    ob_start(function ($text) { overrun(); return strtoupper($text); });
    echo "handled\n";
    ob_end_flush();
    forever();
});
?>
--EXPECT--
destructor ends
destructor: TimeoutException <- Cancelled
endless destructor: TimeoutException <- Cancelled
destructor ends
collector: TimeoutException <- Cancelled
HANDLED
output handler: TimeoutException <- Cancelled
