--TEST--
The old reply is not taken for a new one once it has arrived, and a persistent connection is replaced
--FILE--
<?php
require __DIR__ . '/clients.inc';

for_each_client(function ($name) {
    [$plain, $persistent] = [new Client($name), new Client($name, true)];
    $id = $persistent->id();
    $persistent = null;
    $persistent = new Client($name, true);
    show('reused when idle', $persistent->id() === $id);

    show('blocked', cut(fn () => $plain->block(0.4)), cut(fn () => $persistent->block(0.4)));
    $persistent = null;
    usleep(600_000);
    $persistent = new Client($name, true);
    show('next', $plain->is_safe(), $persistent->verdict(7), $persistent->id() !== $id);
});
?>
--EXPECT--
reused when idle: true
blocked: "cut" "cut"
next: true "right" true
