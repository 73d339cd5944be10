<?php
// A loaded machine can stall a test at any point, so none relies on work getting anywhere before a short deadline,
// unless critical() holds that deadline off.
require __DIR__ . '/../helpers.inc';

/** Computes until something stops it, and ends the test if nothing does. */
function forever() {
    spin_until(fn () => false);
}

/** Computes until the earliest deadline is well past. */
function overrun() {
    spin(max(0, Chime\remaining()) + 0.01);
}

/** The class of the exception and of each previous one. */
function chain($error) {
    return $error ? $error::class . ($error->getPrevious() ? ' <- ' . chain($error->getPrevious()) : '') : 'nothing';
}

/** Prints what the work throws under a timeout. */
function limited($label, $work, $seconds = 0.1, $grace = 60) {
    $chain = chain(thrown(fn () => Chime\timeout($seconds, $work, $grace)));
    echo "$label: ", str_replace('Chime\\', '', $chain), "\n";
}
