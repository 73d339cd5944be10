--TEST--
At the deadline the work is cancelled, and the previous exception shows where it stood
--FILE--
<?php
use function Chime\{now, timeout};
require __DIR__ . '/timeouts.inc';

function stuck() { for (;;); }
$line = __LINE__ - 1;
$start = now();
$error = thrown(fn () => timeout(0.1, fn () => stuck()));
at_least(0.1, now() - $start);
$cause = $error->getPrevious();
echo chain($error), "\n";
show('kinds', $error instanceof RuntimeException, $cause instanceof Error);
show('stood', $cause->getFile() === __FILE__, $cause->getLine() === $line, $cause->getTrace()[0]['function']);
?>
--EXPECT--
at least 0.1
Chime\TimeoutException <- Chime\Cancelled
kinds: true true
stood: true true "stuck"
