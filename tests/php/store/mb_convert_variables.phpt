--TEST--
mb_convert_variables() does not write to a stored array through an object that was cast from it
--EXTENSIONS--
mbstring
--FILE--
<?php
require __DIR__ . '/store.inc';
$store->set('k', ['name' => "\xe9"]);
$subject = [(object) ['inner' => (object) $store->get('k')], $store->get('k')];
mb_convert_variables('UTF-8', 'ISO-8859-1', $subject);
show('bytes', bin2hex($subject[0]->inner->name), bin2hex($subject[1]['name']), bin2hex($store->get('k')['name']));
?>
--EXPECT--
bytes: "c3a9" "c3a9" "e9"
