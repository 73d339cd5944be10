--TEST--
A callback cannot break the curl handle that the code is using
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_unless(extension_loaded('curl'), 'needs curl');
?>
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/calls.inc';

$peer = new Peer('serve_http(listen("tcp"))');
$handle = curl_handle($peer->url() . 'slow');
after(0.05, function () use (&$handle, $peer) {
    thrown(fn () => @curl_reset($handle));
    thrown(fn () => @curl_close($handle));
    $handle = null;
    $peer->release();
});
show('reply', curl_exec($handle));
?>
--EXPECT--
reply: "hello"
