--TEST--
A command from a callback on the blocked connection crosses no replies
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/clients.inc';

for_each_client(function ($name) {
    $client = new Client($name);
    $own = $client->block(0.01);
    after(0.1, fn () => show('callback', in_array($client->verdict(7), ['right', 'loud'])));
    $error = thrown(function () use ($client, &$reply, &$warnings) { [$reply, $warnings] = with_warnings(fn () => $client->block(0.5)); });
    show('code', $error || $reply === $own || (!$reply && $warnings) ?: $reply, $client->is_safe());
});
?>
--EXPECT--
callback: true
code: true true
