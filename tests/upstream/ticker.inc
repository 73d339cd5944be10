<?php
// Runs before each of PHP's own tests, with and without Chime, so that resource ids and included files are equal.
// Tests print object ids, so the timer takes a high one, and the low ones are freed such that they return in order.
if (extension_loaded('chime')) {
    for ($chimeLowIds = []; count($chimeLowIds) < 1000;) {
        $chimeLowIds[] = new stdClass();
    }
    Chime\every(0.001, 'pi');
    while (array_pop($chimeLowIds)) {
    }
    unset($chimeLowIds);
}
