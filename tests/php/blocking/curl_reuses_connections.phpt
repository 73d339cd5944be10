--TEST--
curl keeps its connection under timers, and a handle that was cut gets the right reply next
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_unless(extension_loaded('curl'), 'needs curl');
?>
--FILE--
<?php
use function Chime\{every, timeout};
require __DIR__ . '/calls.inc';

$peer = new Peer('serve_http(listen("tcp"))');
$handle = curl_handle($peer->url() . 'port');
$port = curl_exec($handle);
$ticker = every(0.001, fn () => null);
show('reused', curl_exec($handle) === $port, timeout(30, fn () => curl_exec($handle)) === $port);
$ticker->stop();
show('still', curl_exec($handle) === $port);

curl_setopt($handle, CURLOPT_URL, $peer->url() . 'slow-port');
show('slow', cut(fn () => curl_exec($handle)));
$peer->release();
curl_setopt($handle, CURLOPT_URL, $peer->url());
show('next', curl_exec($handle), curl_errno($handle));
?>
--EXPECT--
reused: true true
still: true
slow: "cut"
next: "hello" 0
