--TEST--
An uncaught exception from a callback that lands in mid-expression neither crashes nor leaks
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../helpers.inc';
require __DIR__ . '/expressions.inc';
set_exception_handler(fn ($error) => exit($error->getCode()));
end_each_expression(fn () => throw new Exception(code: 9));
?>
--EXPECT--
rope: 9
arguments: 9
temporaries: 9
silence: 9
finally: 9
objects: 9
generator: 9
internal calls: 9
