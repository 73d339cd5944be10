--TEST--
A repeated cancellation leaks nothing when it lands on a property assignment whose value is used
--INI--
zend.exception_ignore_args=0
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

function swallow_three($object, $argument) {
    for ($caught = 0; $caught < 3; $caught++) {
        try {
            for (;;) $copy = $object->property = $caught;
        } catch (Chime\Cancelled) {
        }
    }
}

$argument = new OnDestruct(say('released'));
echo thrown(fn () => Chime\timeout(0.05, fn () => swallow_three(new stdClass(), $argument), 0.05))::class, "\n";
$argument = null;
echo "end\n";
?>
--EXPECT--
Chime\TimeoutException
released
end
