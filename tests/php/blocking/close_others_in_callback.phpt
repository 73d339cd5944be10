--TEST--
A callback may close the pipe, process, listener, file or selected stream that the code waits on
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/peer.inc';

function close_during($name, $stream, $call, $close = 'fclose') {
    after(0.1, fn () => $close($stream));
    $start = Chime\now();
    // A call may notice the closed resource and throw, as it would have a moment later.
    $error = thrown(function () use ($call, $stream, &$result) { $result = @$call($stream); });
    show($name, $error === null || $error instanceof TypeError || $error instanceof ValueError, (bool) $result, is_resource($stream), Chime\now() - $start < 10);
}

close_during('pclose', popen('sleep 0.5', 'r'), fgets(...), 'pclose');

$process = proc_open(['cat'], [['pipe', 'r'], ['pipe', 'w']], $pipes);
close_during('proc_close', $pipes[1], fgets(...), fn () => proc_close($process));

$peer = new Peer('echo "\n"; sleep(15)');
close_during('pipe', $peer->output(), fgets(...));

close_during('pipe write', $peer->input(), fn ($pipe) => fwrite($pipe, str_repeat('x', LARGE)));

close_during('accept', stream_socket_server('tcp://127.0.0.1:0'), fn ($server) => stream_socket_accept($server, 20));

flock($holder = fopen($peer->scratch, 'r'), LOCK_EX);
close_during('flock', fopen($peer->scratch, 'r'), fn ($file) => flock($file, LOCK_EX));

[$near, $far] = socket_pair();
close_during('stream_select', $near, function ($socket) {
    [$read, $none] = [[$socket], null];
    stream_select($read, $none, $none, 1);
});
?>
--EXPECT--
pclose: true false false true
proc_close: true false false true
pipe: true false false true
pipe write: true false false true
accept: true false false true
flock: true false false true
stream_select: true false false true
