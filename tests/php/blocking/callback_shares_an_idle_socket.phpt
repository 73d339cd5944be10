--TEST--
A callback may use a socket between two exchanges, and critical() keeps it out of one
--FILE--
<?php
use function Chime\{every, critical};
require __DIR__ . '/peer.inc';

for_each_transport(function ($transport) {
    $peer = echo_peer($transport);
    $socket = $peer->connect();
    $ask = fn ($line) => fwrite($socket, "$line\n") ? rtrim(fgets($socket)) : null;
    interrupted_by(fn () => show('callback', $ask('a')));
    show('code', $ask('b'));
    interrupted_by(fn () => show('callback', $ask('c')));

    $right = 0;
    $ticker = every(0.001, function () use ($ask, &$right) { $ask('tick') === 'tick' ? $right++ : print("crossed\n"); });
    for ($n = 0; $right < 20; $n++) {
        critical(fn () => $ask("n$n")) === "n$n" || print("crossed\n");
    }
    $ticker->stop();
});
?>
--EXPECT--
callback: "a"
code: "b"
callback: "c"
