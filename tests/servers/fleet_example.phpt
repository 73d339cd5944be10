--TEST--
Three processes arm the same cron job, and each run happens once
--FILE--
<?php
require __DIR__ . '/clients.inc';

$fleet = array_map(fn () => example('fleet', 'tcp://127.0.0.1:' . getenv('REDIS_PORT')), range(1, 3));
$output = implode('', array_map('stream_get_contents', $fleet));
preg_match_all('/^The report before (\d+)$/m', $output, $found);
$runs = $found[1];
sort($runs);
show('each run once', count($runs) >= 3, $runs == range((int) $runs[0], (int) end($runs), 2), array_map('pclose', $fleet));
?>
--EXPECT--
each run once: true true [0,0,0]
