--TEST--
A bad chime.store_limit is reported and ignored, and a script cannot change the limit
--INI--
chime.store_limit=64MB
--FILE--
<?php
require __DIR__ . '/store.inc';

show('limit', ini_set('chime.store_limit', '1G'), ini_get('chime.store_limit'));
?>
--EXPECTF--
%Achime.store_limit must be a number of bytes such as 64M, so "64MB" is ignored%A
limit: false "64M"
