--TEST--
error_get_last(), json_last_error() and preg_last_error() are as the interrupted code left them
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/../helpers.inc';

$state = fn () => [error_get_last(), json_last_error(), json_last_error_msg(), preg_last_error()];
$fail = function () {
    @trigger_error('in the callback', E_USER_WARNING);
    json_decode('[[1]]', depth: 1);
    preg_match('/x/u', "\u{e9}", offset: 1);
};
$succeed = function () {
    error_clear_last();
    json_decode('1');
    preg_match('/x/', 'x');
};
foreach (['clean', 'failed'] as $name) {
    $before = $state();
    foreach ([$fail, $succeed] as $callback) {
        interrupted_by($callback);
        show("$name in a loop", $state() === $before);
        after(0.001, $callback)->wait();
        show("$name in a wait", $state() === $before);
    }
    @trigger_error('in the main code');
    json_decode('{');
    preg_match('/x/u', "\xff");
}
?>
--EXPECT--
clean in a loop: true
clean in a wait: true
clean in a loop: true
clean in a wait: true
failed in a loop: true
failed in a wait: true
failed in a loop: true
failed in a wait: true
