--TEST--
Handled exceptions from callbacks that land in mid-expression disturb nothing
--FILE--
<?php
use function Chime\{critical, every, on_error};
require __DIR__ . '/../helpers.inc';
require __DIR__ . '/expressions.inc';
$level = error_reporting();
on_error(counter($errors));
$ticker = every(0.0001, fn () => throw new Exception());
foreach (expressions() as $name => $evaluate) {
    $expected = critical($evaluate);
    for ($errors = $wrong = 0; $errors < 100;) {
        $wrong += $evaluate() != $expected;
    }
    echo "$name: $wrong wrong\n";
}
$ticker->stop();
var_dump(error_reporting() === $level);
?>
--EXPECT--
rope: 0 wrong
arguments: 0 wrong
temporaries: 0 wrong
silence: 0 wrong
finally: 0 wrong
objects: 0 wrong
generator: 0 wrong
internal calls: 0 wrong
bool(true)
