--TEST--
A delay counts from the call, however long the script computed before it
--FILE--
<?php
use function Chime\{after, run};
require __DIR__ . '/../helpers.inc';

after(0.001, fn () => null);
run();
spin(0.2);
$armed = hrtime(true);
after(0.1, fn () => at_least(0.1, (hrtime(true) - $armed) / 1e9));
run();
?>
--EXPECT--
at least 0.1
