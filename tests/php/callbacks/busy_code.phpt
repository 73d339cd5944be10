--TEST--
Callbacks interrupt loops, recursion, generators and loops around internal calls
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/../helpers.inc';

function recurse($depth) { return $GLOBALS['done'] || $depth && (recurse($depth - 1) || recurse($depth - 1)); }
function generate() { while (!$GLOBALS['done']) { yield; } }
foreach ([
    'while' => function () { global $done; while (!$done) {} },
    'goto' => function () { global $done; again: if (!$done) { goto again; } },
    'recursion' => fn () => recurse(60),
    'generator' => fn () => iterator_count(generate()),
    'internal calls' => function () { global $done; for ($s = str_repeat('x', 9999); !$done; $x = md5($s)) {} },
    'sort callback' => function () { $pair = [1, 2]; usort($pair, fn () => (int) recurse(60)); },
    'finally' => function () { try { return; } finally { recurse(60); } },
] as $name => $work) {
    $done = false;
    after(0.005, fn () => $GLOBALS['done'] = true);
    $work();
    echo "$name\n";
}
?>
--EXPECT--
while
goto
recursion
generator
internal calls
sort callback
finally
