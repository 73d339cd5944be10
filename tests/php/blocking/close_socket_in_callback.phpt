--TEST--
Closing the blocked socket in a callback ends the call as at end of file
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/peer.inc';

for_each_transport(function ($transport) {
    $large = str_repeat('x', LARGE);
    $calls = [
        'fread' => fn ($socket) => fread($socket, 10),
        'fgets' => fgets(...),
        'stream_get_contents' => stream_get_contents(...),
        'fwrite is short' => fn ($socket) => @fwrite($socket, $large) < LARGE,
    ];
    foreach ($calls as $name => $call) {
        [$peer, $socket] = connected($transport, '');
        after(0.1, fn () => fclose($socket));
        show($name, $call($socket) ?: 'nothing', is_resource($socket));
    }
});
?>
--EXPECT--
fread: "nothing" false
fgets: "nothing" false
stream_get_contents: "nothing" false
fwrite is short: true false
