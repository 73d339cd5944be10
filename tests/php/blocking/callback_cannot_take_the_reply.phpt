--TEST--
A callback that reads a socket in mid-exchange gets an Error, and later reads fail loudly
--FILE--
<?php
use function Chime\{after, critical};
require __DIR__ . '/peer.inc';

for_each_transport(function ($transport) {
    $states = [
        'blocked read' => function ($socket, $thief) {
            fwrite($socket, "slow\n");
            after(0.1, $thief);
            @fgets($socket);
        },
        'blocked with a part buffered' => function ($socket, $thief) {
            fwrite($socket, "a part\nslow\n");
            after(0.1, $thief);
            @stream_get_line($socket, 100, 'slow');
        },
        'wrote last' => function ($socket, $thief) {
            fwrite($socket, "mine\n");
            interrupted_by($thief);
        },
        'partly read' => function ($socket, $thief) {
            fwrite($socket, "one two\n");
            fread($socket, 4);
            interrupted_by($thief);
        },
    ];
    foreach ($states as $name => $state) {
        $peer = echo_peer($transport);
        $socket = $peer->connect();
        $state($socket, function () use ($socket, $peer, &$error) {
            $error = thrown(fn () => print(fgets($socket)));
            $peer->release();
        });
        $advises = $error instanceof Error && str_contains($error->getMessage(), 'critical()');
        fwrite($socket, "next\n");
        show($name, $advises, ...with_warnings(fn () => fgets($socket)));
    }
});
?>
--EXPECT--
blocked read: true false ["warning"]
blocked with a part buffered: true false ["warning"]
wrote last: true false ["warning"]
partly read: true false ["warning"]
