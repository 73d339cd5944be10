--TEST--
Code that the function JIT compiled stays right after the setting changes back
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
use function Chime\every;
require __DIR__ . '/../helpers.inc';

require_jit();
$count = require __DIR__ . '/count.inc';
foreach (['tracing', 'off'] as $mode) {
    ini_set('opcache.jit', $mode);
    // Refusing to preempt is as safe as preempting correctly.
    thrown(fn () => every(0.0005, fn () => null));
    show($mode, $count(30_000_000));
}
?>
--EXPECT--
tracing: [30000000,60000000]
off: [30000000,60000000]
