--TEST--
With no grace, work unwinds from a stack so deep that making Cancelled takes longer than the shortest grace
--INI--
xdebug.max_nesting_level=-1
--FILE--
<?php
require __DIR__ . '/timeouts.inc';

function descend($depth) {
    $depth ? descend($depth - 1) : forever();
}

$error = thrown(fn () => Chime\timeout(0.2, fn () => descend(5000), 0));
echo $error::class, ' <- ', $error->getPrevious()::class, "\n";
?>
--EXPECT--
Chime\TimeoutException <- Chime\Cancelled
