--TEST--
Cutting the finally block of each call in a deep recursion takes memory in proportion to the depth
--INI--
memory_limit=32M
xdebug.max_nesting_level=-1
--FILE--
<?php
require __DIR__ . '/timeouts.inc';

function descend($depth) {
    try {
        $depth ? descend($depth - 1) : overrun_at_depth();
    } finally {
        $GLOBALS['entered']++;
        forever();
    }
}

function overrun_at_depth() {
    $GLOBALS['bottom'] = true;
    forever();
}

// A stalled machine may cancel it on the way down.
for ($seconds = 0.05; !isset($bottom); $seconds *= 2) {
    $entered = 0;
    $error = thrown(fn () => Chime\timeout($seconds, fn () => descend(999), 0));
}
$last = $error->getPrevious();
for ($first = $last; $first->getPrevious(); $first = $first->getPrevious());
show('entered', $entered);
show('first', count($first->getTrace()) > 1000);
show('last', $last::class, $last->getMessage(), is_file($last->getFile()), $last->getLine() > 0);
show('last trace', in_array('descend', array_column($last->getTrace(), 'function')));
?>
--EXPECT--
entered: 1000
first: true
last: "Chime\\Cancelled" "The work was cancelled at its deadline" true true
last trace: true
