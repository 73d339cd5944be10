--TEST--
A deadline reaches the autoloader, error handler or destructor that a function with no frame has called
--FILE--
<?php
require __DIR__ . '/timeouts.inc';

function made($value) { return $value; }
function inner($label) { return fn () => limited($label, forever(...), 0.01); }

spl_autoload_register(fn ($class) => $class === 'Slow' ? forever() : inner('in an autoloader')());
limited('around an autoloader', fn () => class_exists(made('Slow')));
class_exists(made(str_repeat('A', 2)));

set_error_handler(inner('in an error handler'));
implode(made(str_repeat(',', 2)), made([[mt_rand()]]));

in_array(made(new OnDestruct(inner('in a destructor'))), made([mt_rand()]), true);
in_array(made(str_repeat('x', 2)), made([new OnDestruct(inner('in the second operand'))]), true);
?>
--EXPECT--
around an autoloader: TimeoutException <- Cancelled
in an autoloader: TimeoutException <- Cancelled
in an error handler: TimeoutException <- Cancelled
in a destructor: TimeoutException <- Cancelled
in the second operand: TimeoutException <- Cancelled
