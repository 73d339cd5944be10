--TEST--
Callbacks run during a slow command, may use another connection, and leave the reply alone
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/clients.inc';

for_each_client(function ($name) {
    [$client, $own] = [new Client($name), new Client($name)];
    $reply = $client->block(0.01);
    $verdicts = [];
    $ticker = every(0.005, function () use ($own, &$verdicts) { $verdicts[] = $own->verdict(7); });
    $same = $client->block(0.5) === $reply;
    $ticker->stop();
    show('during', count($verdicts) >= 5, array_unique($verdicts), $same, $client->verdict(8));
});
?>
--EXPECT--
during: true ["right"] true "right"
