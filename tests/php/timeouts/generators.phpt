--TEST--
A cancelled generator runs its finally, and one that is merely suspended goes on
--FILE--
<?php
require __DIR__ . '/timeouts.inc';

function numbers($stuck) {
    try { yield 1; $stuck && forever(); yield 2; } finally { echo "finally\n"; }
}
function delegate() { yield from numbers(true); }
limited('inside', fn () => iterator_to_array(delegate()));
$numbers = numbers(false);
limited('outside', function () use ($numbers) { foreach ($numbers as $_) forever(); });
$numbers->next();
show('next', $numbers->current());
?>
--EXPECT--
finally
inside: TimeoutException <- Cancelled
outside: TimeoutException <- Cancelled
next: 2
finally
