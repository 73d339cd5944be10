--TEST--
exit() in a callback that lands in mid-expression neither crashes nor leaks
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../helpers.inc';
require __DIR__ . '/expressions.inc';
end_each_expression(fn () => exit(7));
?>
--EXPECT--
rope: 7
arguments: 7
temporaries: 7
silence: 7
finally: 7
objects: 7
generator: 7
internal calls: 7
