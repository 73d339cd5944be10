--TEST--
SELECT SLEEP(5) and BLPOP are cut at 100 ms, and the next command never gets the old reply
--FILE--
<?php
require __DIR__ . '/clients.inc';

for_each_client(function ($name) {
    foreach (['plain' => false, 'persistent' => true] as $kind => $persistent) {
        $client = new Client($name, $persistent);
        $start = Chime\now();
        show($kind, cut(fn () => $client->block(5), 0.1), Chime\now() - $start < 4, $client->is_safe());
        $client = null;
        show('opened again', (new Client($name, $persistent))->verdict(7));
    }
});
?>
--EXPECT--
plain: "cut" true true
opened again: "right"
persistent: "cut" true true
opened again: "right"
