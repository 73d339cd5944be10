--TEST--
Under the function JIT, preemption is an Error that names the setting
--EXTENSIONS--
opcache
--INI--
opcache.enable_cli=1
opcache.jit_buffer_size=32M
opcache.jit=function
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_without_jit();
?>
--FILE--
<?php
use function Chime\{after, every, timers};
require __DIR__ . '/../helpers.inc';

require_jit();
foreach (['function', '1205', '1203', '1235'] as $mode) {
    ini_set('opcache.jit', $mode);
    foreach ([after(...), every(...)] as $arm) {
        $error = thrown(fn () => $arm(0.001, say('fired')));
        show($mode, get_debug_type($error), str_contains($error?->getMessage() ?? '', 'opcache.jit'));
    }
}
show('pending', timers());
?>
--EXPECT--
function: "Error" true
function: "Error" true
1205: "Error" true
1205: "Error" true
1203: "Error" true
1203: "Error" true
1235: "Error" true
1235: "Error" true
pending: []
