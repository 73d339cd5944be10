<?php

/**
 * A Symfony Lock with a TTL of one second stays held through a job of five, and is free a second after a crash.
 *
 * Usage: tools/run lock [tcp://127.0.0.1:6379]      (needs Redis, and Debian's php-symfony-lock and php-predis)
 */

declare(strict_types=1);

use Symfony\Component\Lock\LockFactory;
use Symfony\Component\Lock\Store\RedisStore;

use function Chime\every;
use function Chime\now;

require '/usr/share/php/Predis/autoload.php';
require '/usr/share/php/Symfony/Component/Lock/autoload.php';

$address = $argv[1] ?? 'tcp://127.0.0.1:6379';
$redis = new Predis\Client($address);

// The lock has a connection of its own, since the timer may fire while the job waits for a reply.
$lock = (new LockFactory(new RedisStore(new Predis\Client($address))))->createLock('report', ttl: 1.0);
$lock->acquire(blocking: true);
$renew = every(0.25, $lock->refresh(...));
try {
    echo "Computing\n";
    for ($end = now() + 2, $hash = ''; now() < $end;) {
        $hash = md5($hash);
    }
    echo "Waiting for Redis\n";
    $redis->blpop(['an empty list'], 3);
    echo $lock->isAcquired() ? "The lock is still held\n" : "The lock was lost\n";
} finally {
    $renew->stop();
    $lock->release();
}
