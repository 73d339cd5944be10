--TEST--
A schedule is refused while disable_classes has a date class
--SKIPIF--
<?php PHP_VERSION_ID < 80500 || die('skip PHP 8.5 has no disable_classes'); ?>
--INI--
disable_classes=DateTimeZone
--FILE--
<?php
require __DIR__ . '/../helpers.inc';
echo thrown(fn () => new Chime\Cron('@daily'))->getMessage();
?>
--EXPECT--
Cron needs DateTimeZone and DateTimeImmutable; take them out of disable_classes
