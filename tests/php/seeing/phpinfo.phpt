--TEST--
php --ri chime shows the version, the back end, the clock, preemption and the settings
--FILE--
<?php
(new ReflectionExtension('chime'))->info();
?>
--EXPECTF--
chime

Version => %d.%d.%d
Thread-local storage => %r(pthread|win32)%r
Clock => %s
Preemption => available

Directive => Local Value => Master Value
chime.store_limit => 64M => 64M
chime.trace_dir => no value => no value
chime.trace_limit => 64M => 64M
