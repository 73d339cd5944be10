--TEST--
select() returns the key of the first ready timer and consumes only its firing
--FILE--
<?php
use function Chime\{select, timer};
require __DIR__ . '/../helpers.inc';

var_dump(select(['slow' => timer(3600), 'fast' => timer(0.005)]));
var_dump(select([7 => timer(3600), -3 => timer(0)]));

$cases = ['a' => timer(0.001), 'b' => timer(0.002)];
Chime\sleep(0.01);
show('in turn', select($cases), select($cases), select($cases, 0));

$timer = timer(0.001);
$reference = [&$timer, $timer];
show('twice', select($reference), select($reference, 0));
?>
--EXPECT--
string(4) "fast"
int(-3)
in turn: "a" "b" null
twice: 0 null
