--TEST--
A fiber that is destroyed inside timeout() takes its deadline along
--FILE--
<?php
use function Chime\{remaining, timeout};
require __DIR__ . '/timeouts.inc';

function suspended($name) {
    $fiber = new Fiber(function () use ($name) {
        try {
            timeout(0.1, function () use ($name) { try { Fiber::suspend(); } finally { echo "$name unwinds\n"; } });
        } catch (Throwable) {
            echo "caught\n";
        }
    });
    $fiber->start();
    return $fiber;
}
suspended('early');
$late = suspended('late');
spin(0.15);
$late = null;
show('remaining', remaining());
$last = suspended('last');
?>
--EXPECT--
early unwinds
late unwinds
remaining: null
last unwinds
