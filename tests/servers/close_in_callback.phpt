--TEST--
Closing or dropping the blocked connection in a callback neither crashes nor crosses replies
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/clients.inc';

$closers = [
    'phpredis' => fn ($client) => $client->native->close(),
    'Predis' => fn ($client) => $client->native->disconnect(),
    'PDO' => fn ($client) => $client->native = (new Client('PDO'))->native,
];
for_each_client(function ($name) use ($closers) {
    foreach ([false, true] as $persistent) {
        $client = new Client($name, $persistent);
        $timer = after(0.1, fn () => thrown(fn () => $closers[$name]($client)));
        thrown(fn () => @$client->block(0.5));
        show('closed', !$timer->isPending(), $client->is_safe(), (new Client($name, $persistent))->verdict(7));
    }
}, array_keys($closers));
?>
--EXPECT--
closed: true true "right"
closed: true true "right"
