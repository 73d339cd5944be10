--TEST--
A pipe that was cut loses nothing that comes later, and stays blocking
--FILE--
<?php
require __DIR__ . '/peer.inc';

$peer = new Peer('echo "\n"; gate(); echo "later\n"');
show('read', cut(fn () => fgets($peer->output())));
$peer->release();
show('then', $peer->line(), stream_get_meta_data($peer->output())['blocked']);

$peer = new Peer('echo "\n"; sleep(15)');
show('write', cut(fn () => fwrite($peer->input(), str_repeat('x', LARGE))), stream_get_meta_data($peer->input())['blocked']);

$pipe = popen('sleep 1; echo done', 'r');
show('popen', cut(fn () => fgets($pipe)), fgets($pipe), pclose($pipe));
?>
--EXPECT--
read: "cut"
then: "later" true
write: "cut" true
popen: "cut" "done\n" 0
