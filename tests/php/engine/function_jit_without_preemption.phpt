--TEST--
Under the function JIT, timers with preempt: false work and change no result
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
use function Chime\{every, ticker};
require __DIR__ . '/../helpers.inc';

require_jit();
$count = require __DIR__ . '/count.inc';
$ticks = 0;
$ticker = every(0.001, counter($ticks), preempt: false);
$waitable = ticker(0.001);
show('counted', $count(30_000_000), $ticks);
$waitable->wait();
$ticker->wait();
at_least(1, $ticks);
?>
--EXPECT--
counted: [30000000,60000000] 0
at least 1
