--TEST--
curl's errors, time limit and progress callbacks are the user's, during and after a timeout
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_unless(extension_loaded('curl'), 'needs curl');
?>
--FILE--
<?php
use function Chime\{after, timeout};
require __DIR__ . '/calls.inc';

$peer = new Peer('serve_http(listen("tcp"))');
$slowly = function ($handle) use ($peer) {
    after(0.3, $peer->release(...));
    return curl_exec($handle);
};

$handle = curl_handle($peer->url() . 'slow-close');
show('cut', cut(fn () => curl_exec($handle)));
$peer->release();
show('no limit is left behind', $slowly($handle));

curl_setopt($handle, CURLOPT_TIMEOUT_MS, 200);
show('own limit inside', timeout(30, fn () => curl_exec($handle)), curl_errno($handle));
$peer->release();
show('own limit afterwards', curl_exec($handle), curl_errno($handle), curl_exec(curl_copy_handle($handle)));

foreach ([CURLOPT_PROGRESSFUNCTION, CURLOPT_XFERINFOFUNCTION] as $option) {
    $peer = new Peer('serve_http(listen("tcp"))');
    [$calls, $abort] = [0, 0];
    $handle = curl_handle($peer->url(), [$option => function () use (&$calls, &$abort) { $calls++; return $abort; }]);
    $exec = fn () => timeout(30, fn () => curl_exec($handle));
    show('progress off', $exec(), curl_exec($handle), $calls);
    curl_setopt($handle, CURLOPT_NOPROGRESS, false);
    show('progress on', $exec(), $calls > 0);
    $abort = 1;
    show('progress aborts', $exec(), curl_errno($handle), curl_exec($handle), curl_errno($handle));
}

$handle = curl_handle('nonsense://127.0.0.1/');
show('error', timeout(30, fn () => curl_exec($handle)), curl_errno($handle), curl_error($handle) !== '');
?>
--EXPECT--
cut: "cut"
no limit is left behind: "hello"
own limit inside: false 28
own limit afterwards: false 28 false
progress off: "hello" "hello" 0
progress on: "hello" true
progress aborts: false 42 false 42
progress off: "hello" "hello" 0
progress on: "hello" true
progress aborts: false 42 false 42
error: false 1 true
