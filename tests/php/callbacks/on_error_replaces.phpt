--TEST--
on_error() returns the previous handler, and a handler may replace itself
--FILE--
<?php
use function Chime\{after, on_error, run};
require __DIR__ . '/../helpers.inc';

class Handlers {
    function __call($name, $arguments) { show($name, $arguments[0]->getMessage()); }
}
$first = fn () => null;
show('previous', on_error($first), on_error(null) === $first, on_error(null));
on_error(function (Throwable $error) {
    on_error([new Handlers(), 'second']);
    show('first', $error->getMessage());
});
foreach (['a', 'b', 'c'] as $message) {
    after(0, fn () => throw new Error($message));
}
run();
?>
--EXPECT--
previous: null true null
first: "a"
second: "b"
second: "c"
