<?php

/**
 * Two timers and a timeout on a thread that never waits. Its trace is the picture in docs/seeing.md.
 *
 * Usage: php -d chime.trace_dir=/tmp examples/trace.php
 */

declare(strict_types=1);

use function Chime\every;
use function Chime\now;
use function Chime\timeout;

function compute(float $seconds): void
{
    for ($end = now() + $seconds, $hash = ''; now() < $end;) {
        $hash = md5($hash);
    }
}

function heartbeat(): void
{
    compute(0.001);
}

function renewLock(): void
{
    compute(0.004);
}

every(0.010, heartbeat(...));
every(0.035, renewLock(...));
try {
    timeout(0.115, fn () => compute(60));
} catch (Chime\TimeoutException) {
    printf("%d callbacks ran before the timeout\n", Chime\stats()['fired']);
}
