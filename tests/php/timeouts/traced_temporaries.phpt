--TEST--
Cancelling traced code frees no stale temporary, and takes no jump the wrong way
--FILE--
<?php
require __DIR__ . '/timeouts.inc';

final class Magic {
    function __get($name) { return $name . mt_rand(); }
}

// A function with a try block is not optimised, so even its integer temporaries are freed when it unwinds.
function slot($a, $b, $magic) {
    try { $magic->first; } catch (Error) {}
    $box = [$a, $b];
    foreach (new ArrayIterator([$b, $magic->second]) as $item) {
        $box[$a < $b || !$b ? 0 : 1] = md5("<$item>");
    }
}

function jumps($text, $none, &$wrong) {
    for (;;) {
        $wrong += ($text . 'x' ?: 'other') === 'other' || ($none ?? $text) !== $text || $none?->field;
    }
}

$wrong = $cut = 0;
for ($i = 0; $i < 400; $i++) {
    $work = $i % 2 ? function () use ($i) { for (;;) slot("a$i", 'b', new Magic()); }
        : function () use (&$wrong) { jumps(str_repeat('t', 300), null, $wrong); };
    // The catch block swallows some cancellations, and the next one comes after the grace.
    $cut += thrown(fn () => Chime\timeout(0.0001 + $i / 1e6, $work, grace: 0.001)) instanceof Chime\TimeoutException;
}
echo "$cut cut, $wrong wrong\n";
?>
--EXPECT--
400 cut, 0 wrong
