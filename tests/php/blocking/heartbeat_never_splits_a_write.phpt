--TEST--
What a callback writes comes before or after a large write, never inside it
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/peer.inc';

// The peer prints the lengths of the runs of x, and whether any heartbeat came.
const READER = 'for ($all = ""; !str_contains($part = fread($c, 1 << 20), "$"); usleep(20)) $all .= $part;
    $all = str_replace("$", "", $all . $part, $ends);
    echo json_encode([array_map("strlen", array_values(array_filter(explode("!", $all)))), str_contains($all, "!")]), "\n"';

function write_under_heartbeats($peer, $stream, $size) {
    $large = str_repeat('x', $size);
    $beats = 0;
    $ticker = every(0.001, function () use ($stream, &$beats) { $beats += fwrite($stream, '!'); });
    $written = fwrite($stream, $large);
    spin_until(function () use (&$beats) { return $beats > 0; });
    $ticker->stop();
    fwrite($stream, '$');
    echo $written, ' ', $peer->line(), "\n";
}

for_each_transport(fn ($transport) => write_under_heartbeats(...connected($transport, READER), size: LARGE));
$peer = new Peer('echo "\n"; $c = STDIN; ' . READER);
write_under_heartbeats($peer, $peer->input(), 1 << 20);
?>
--EXPECT--
16777216 [[16777216],true]
1048576 [[1048576],true]
