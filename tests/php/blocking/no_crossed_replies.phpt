--TEST--
Cancelled work that leaves a socket in mid-exchange makes later reads fail loudly
--FILE--
<?php
require __DIR__ . '/peer.inc';

for_each_transport(function ($transport) {
    $large = "slow\n" . str_repeat('x', LARGE);
    $states = [
        'read was cut' => fn ($socket) => fwrite($socket, "slow\n") && fgets($socket),
        'wrote last' => fn ($socket) => fwrite($socket, "old\n") && spin(20),
        'partly read' => fn ($socket) => fwrite($socket, "one two\n") && fread($socket, 4) && spin(20),
        'write was cut' => fn ($socket) => fwrite($socket, $large),
    ];
    foreach ($states as $name => $work) {
        $peer = echo_peer($transport);
        $socket = $peer->connect();
        $result = cut(fn () => $work($socket), 0.2);
        $peer->release();
        show($name, $result, (bool) @fwrite($socket, "new\n"), ...with_warnings(fn () => fgets($socket)));
    }
});
?>
--EXPECT--
read was cut: "cut" true false ["warning"]
wrote last: "cut" true false ["warning"]
partly read: "cut" true false ["warning"]
write was cut: "cut" false false ["warning"]
