--TEST--
Xdebug's stack stays balanced through callbacks and timeouts, and its coverage includes them
--FILE--
<?php
use function Chime\timeout;
require __DIR__ . '/../../php/helpers.inc';

function measure() { return xdebug_info('mode') === ['develop'] ? xdebug_get_stack_depth() : 0; }
function callback() {
    $GLOBALS['line'] = __LINE__;
}

$depth = measure();
for ($i = 0; $i < 20; $i++) {
    interrupted_by('callback');
    thrown(fn () => timeout(0.001, fn () => spin(30)));
}
show('seen', match (xdebug_info('mode')) {
    ['develop'] => $depth > 0 && measure() === $depth,
    ['coverage'] => xdebug_get_code_coverage()[__FILE__][$line] === 1,
});
?>
--EXPECT--
seen: true
