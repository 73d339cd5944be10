<?php

/**
 * A php-amqplib consumer keeps its connection through a job that lasts five heartbeats, and then acknowledges it.
 *
 * Usage: tools/run amqp [PORT]      (needs RabbitMQ on this host, and Debian's php-amqplib)
 */

declare(strict_types=1);

use PhpAmqpLib\Connection\AMQPStreamConnection;
use PhpAmqpLib\Message\AMQPMessage;

use function Chime\every;
use function Chime\now;

set_include_path('/usr/share/php');
require 'PhpAmqpLib/autoload.php';

const HEARTBEAT = 1;

$connection = new AMQPStreamConnection('127.0.0.1', (int) ($argv[1] ?? 5672), 'guest', 'guest', heartbeat: HEARTBEAT);
$channel = $connection->channel();
[$queue] = $channel->queue_declare(auto_delete: false, exclusive: true);
$channel->basic_publish(new AMQPMessage('a long job'), routing_key: $queue);

$channel->basic_consume($queue, callback: function (AMQPMessage $message) use ($connection): void {
    // The library sends its own heartbeats whenever it has control, so the timer covers only the job.
    $heartbeat = every(HEARTBEAT / 4, function () use ($connection): void {
        // A large message is several writes, and a heartbeat must not come between them.
        if (!$connection->isWriting()) {
            $connection->checkHeartBeat();
        }
    });
    try {
        echo "Working on {$message->getBody()}\n";
        for ($end = now() + 2 * HEARTBEAT, $hash = ''; now() < $end;) {
            $hash = md5($hash);
        }
        sleep(3 * HEARTBEAT);
    } finally {
        $heartbeat->stop();
    }
    $message->ack();
});
$channel->wait();

// Closing a channel puts what it has not acknowledged back in the queue.
$channel->close();
printf("Acknowledged; %d left in the queue\n", $connection->channel()->queue_declare($queue, passive: true)[1]);
$connection->close();
