--TEST--
A timer that fires as a finally block passes its exception on to a catch block changes no variable
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

// The call's result would lie where the first variable of attempt() does.
function tidy() {
    try {
        return intdiv(1, 0);
    } catch (DivisionByZeroError) {
    }
}

function attempt() {
    $kept = str_repeat('k', 3);
    try {
        try {
            throw new Exception();
        } finally {
            tidy();
            $slow = "$GLOBALS[text].";  // no check comes between this and the catch block
        }
    } catch (Exception) {
        return $kept ?? 'lost';
    }
}

$text = str_repeat('x', 1 << 20);
$calls = 0;
$results = [];
$ticker = Chime\every(0.0005, counter($calls));
while ($calls < 100) {
    $results[attempt()] = true;
}
show('results', array_keys($results));
?>
--EXPECT--
results: ["kkk"]
