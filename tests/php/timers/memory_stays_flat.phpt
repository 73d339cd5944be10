--TEST--
Arming and stopping a million timers leaves memory flat
--FILE--
<?php
use function Chime\{after, timers};
require __DIR__ . '/../helpers.inc';

function churn($count) {
    $callback = fn () => null;
    for ($i = 0; $i < $count; $i++) {
        after(60 + $i % 5000, $callback)->stop();
    }
}
// The core allocates outside PHP's heap. ASan holds freed memory back, so there the process size says nothing.
function resident() {
    $measurable = PHP_OS === 'Linux' && getenv('USE_ZEND_ALLOC') !== '0';
    return $measurable ? explode(' ', file_get_contents('/proc/self/statm'))[1] * 4096 : 0;
}
$anchor = after(30, say('fired'));
churn(10_000);
[$heap, $process] = [memory_get_usage(), resident()];
churn(1_000_000);
var_dump(memory_get_usage() - $heap < 100_000, resident() - $process < 4_000_000, count(timers()));
?>
--EXPECT--
bool(true)
bool(true)
int(1)
