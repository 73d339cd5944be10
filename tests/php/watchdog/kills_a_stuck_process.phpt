--TEST--
A watchdog writes one line and kills a process that is stuck in C code, though its handle was dropped
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

$script = sys_get_temp_dir() . '/stuck ' . getmypid() . "\nforged.php";
file_put_contents($script, '<?php Chime\watchdog(0.05); Chime\critical(fn () => password_hash("x", PASSWORD_BCRYPT, ["cost" => 20]));');
in_child(fn () => require $script);
unlink($script);
?>
--EXPECTF--
Chime: the watchdog set at %s/stuck %d?forged.php:1 was not reset for 50 ms; sending signal 9 to process %d
child status signal 9
