--TEST--
A Symfony Lock with a TTL of one second stays held through five of computing and blocked reads
--FILE--
<?php
require __DIR__ . '/clients.inc';

$redis = (new Client('phpredis'))->native;
$output = example('lock', 'tcp://127.0.0.1:' . getenv('REDIS_PORT'));
echo fgets($output);
for ($held = true, $end = Chime\now() + 4; Chime\now() < $end; usleep(20_000)) {
    $left = $redis->pttl('report');
    $held = $held && $left > 0 && $left <= 1000;
}
echo stream_get_contents($output);
show('seen from outside', $held, pclose($output), $redis->exists('report'));
?>
--EXPECT--
Computing
Waiting for Redis
The lock is still held
seen from outside: true 0 0
