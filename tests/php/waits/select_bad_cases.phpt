--TEST--
select() refuses what is neither a timer nor an open stream, and consumes nothing
--FILE--
<?php
use function Chime\{select, timer};
require __DIR__ . '/../helpers.inc';

$closed = socket_pair()[0];
fclose($closed);
$timer = timer(0);
foreach ([1, 'timer', null, new stdClass(), $closed, stream_context_create()] as $case) {
    echo get_debug_type(thrown(fn () => select([$case, $timer], 0))), "\n";
}
$memory = thrown(fn () => @select([fopen('php://memory', 'r')], 0));
var_dump($memory instanceof Error, is_float($timer->wait()));
?>
--EXPECT--
TypeError
TypeError
TypeError
TypeError
TypeError
TypeError
bool(true)
bool(true)
