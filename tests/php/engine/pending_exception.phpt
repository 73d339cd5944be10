--TEST--
No callback is lost while exceptions are in flight
--FILE--
<?php
use function Chime\{after, timers};
require __DIR__ . '/../helpers.inc';

class Slow {
    function __destruct() { spin(0.00002); }
}
function fail($depth) {
    $local = new Slow();
    try {
        $depth ? fail($depth - 1) : intdiv(1, 0);
    } finally {
        spin(0.00002);
    }
}
$calls = $wrong = 0;
for ($i = 1; $i <= 300; $i++) {
    after($i * 0.0003, counter($calls));
}
while (timers()) {
    $error = thrown(fn () => fail(3));
    $wrong += !$error instanceof DivisionByZeroError || $error->getPrevious();
}
echo "$calls calls, $wrong wrong\n";
?>
--EXPECT--
300 calls, 0 wrong
