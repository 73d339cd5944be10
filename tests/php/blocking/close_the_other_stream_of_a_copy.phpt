--TEST--
A callback may close either stream of a copy, or both, while the copy waits on one
--FILE--
<?php
use function Chime\after;
require __DIR__ . '/peer.inc';

foreach ([['to'], ['from'], ['to', 'from']] as $names) {
    [$peer, $from] = connected('tcp', 'gate(); fwrite($c, "hello"); fclose($c)');
    [$to, $far] = socket_pair();
    $streams = compact('from', 'to');
    after(0.1, function () use ($streams, $names, $peer) {
        array_map(fn ($name) => fclose($streams[$name]), $names);
        $peer->release();
    });
    @stream_copy_to_stream($from, $to);
    show(implode(' and ', $names), is_resource($from), is_resource($to));
    is_resource($to) && fclose($to);
    stream_get_contents($far);
    show('the far end sees the close', feof($far));
}
?>
--EXPECT--
to: true false
the far end sees the close: true
from: false true
the far end sees the close: true
to and from: false false
the far end sees the close: true
