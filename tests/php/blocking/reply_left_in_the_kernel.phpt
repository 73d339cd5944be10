--TEST--
Part of a reply that cancelled work left outside PHP's buffer does not reach the next command
--FILE--
<?php
use function Chime\critical;
require __DIR__ . '/peer.inc';

for_each_transport(function ($transport) {
    [$peer, $socket] = connected($transport, 'fgets($c); fwrite($c, "one\n"); gate(); fwrite($c, "two\n"); echo "\n"; echo_lines($c)');
    show('work', cut(function () use ($socket, $peer) {
        critical(fn () => [fwrite($socket, "ask\n"), fgets($socket), $peer->release(), $peer->line()]);
        spin(20);
    }, 0.2));
    fwrite($socket, "new\n");
    show('next', ...with_warnings(fn () => fgets($socket)));
});
?>
--EXPECT--
work: "cut"
next: false ["warning"]
