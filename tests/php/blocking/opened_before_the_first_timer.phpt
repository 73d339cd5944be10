--TEST--
Streams that were opened before the first timer are covered
--FILE--
<?php
require __DIR__ . '/peer.inc';

$streams = [];
for_each_transport(function ($transport) use (&$streams) { $streams[$transport] = connected($transport, ''); });
$pipe = new Peer('echo "\n"');

for_each_transport(fn ($transport) => show('socket', cut(fn () => fgets($streams[$transport][1]))));
show('pipe', cut(fn () => fgets($pipe->output())));
?>
--EXPECT--
socket: "cut"
pipe: "cut"
