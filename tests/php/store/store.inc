<?php
require __DIR__ . '/../helpers.inc';

$store = new Chime\ThreadStore();

/** Prints the class of what the call throws. */
function refusal($label, $call) {
    echo "$label: ", get_debug_type(thrown($call)), "\n";
}

/** An equal value that shares no memory with the given one. */
function fresh($value) {
    return unserialize(serialize($value));
}

function nest($levels, $value) {
    while ($levels-- > 0) {
        $value = [$value];
    }
    return $value;
}
