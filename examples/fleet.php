<?php

/**
 * Every process that arms a cron job runs it. Start this on several machines, and each run happens on just one.
 *
 * Usage: tools/run fleet [tcp://127.0.0.1:6379]      (needs Redis, and Debian's php-symfony-lock and php-predis)
 */

declare(strict_types=1);

use Symfony\Component\Lock\LockFactory;
use Symfony\Component\Lock\Store\RedisStore;

use function Chime\cron;
use function Chime\sleep;

require '/usr/share/php/Predis/autoload.php';
require '/usr/share/php/Symfony/Component/Lock/autoload.php';

const SCHEDULE = '*/2 * * * * *';

$locks = new LockFactory(new RedisStore(new Predis\Client($argv[1] ?? 'tcp://127.0.0.1:6379')));
$schedule = new Chime\Cron(SCHEDULE);

cron(SCHEDULE, function () use ($locks, $schedule): void {
    // The run that follows this one is the same on every machine, however late each of them is, so it names the lock.
    $run = $schedule->next(new DateTimeImmutable())->getTimestamp();
    // The lock is never released: a slower machine must still find it taken.
    if ($locks->createLock("report before $run", ttl: 60.0, autoRelease: false)->acquire()) {
        echo "The report before $run\n";
    }
});
sleep(6.5);
