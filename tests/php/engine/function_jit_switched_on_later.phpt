--TEST--
Switching to the function JIT with a preemptive timer pending corrupts no result
--EXTENSIONS--
opcache
--INI--
opcache.enable_cli=1
opcache.jit_buffer_size=32M
opcache.jit=tracing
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
$ticks = 0;
$ticker = every(0.0005, counter($ticks));
spin_until(fn () => $GLOBALS['ticks'] > 0);
// Refusing the switch is as safe as making it.
thrown(fn () => @ini_set('opcache.jit', 'function'));
$count = require __DIR__ . '/count.inc';
for ($i = 0; $i < 3; $i++) {
    show('counted', $count(30_000_000));
}
$ticks = 0;
$ticker->wait();
at_least(1, $ticks);
?>
--EXPECT--
counted: [30000000,60000000]
counted: [30000000,60000000]
counted: [30000000,60000000]
at least 1
