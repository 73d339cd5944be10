--TEST--
A php-amqplib consumer acknowledges after a job of five heartbeats, which a silent connection does not survive
--FILE--
<?php
require __DIR__ . '/clients.inc';

set_include_path('/usr/share/php');
require 'PhpAmqpLib/autoload.php';

$silent = new PhpAmqpLib\Connection\AMQPStreamConnection('127.0.0.1', getenv('AMQP_PORT'), 'guest', 'guest', heartbeat: 1);
$output = example('amqp', getenv('AMQP_PORT'));
echo stream_get_contents($output);
show('status', pclose($output));
show('the silent one failed', thrown($silent->channel(...)) instanceof PhpAmqpLib\Exception\AMQPExceptionInterface);
?>
--EXPECT--
Working on a long job
Acknowledged; 0 left in the queue
status: 0
the silent one failed: true
