<?php

/**
 * A ticker keeps time while the script computes and while it sleeps, with no event loop.
 */

declare(strict_types=1);

use function Chime\every;
use function Chime\now;

const PERIOD = 0.2;

printf("PHP %s, %s\n\n", PHP_VERSION, PHP_ZTS ? 'thread-safe' : 'not thread-safe');

$doing = 'in a CPU-bound loop';
$ticks = 0;
$start = now();
$ticker = every(PERIOD, function (Chime\Timer $ticker) use (&$doing, &$ticks, $start): void {
    $elapsed = now() - $start;
    $number = ++$ticks + $ticker->missed();
    printf("tick %2d at %.3f s, %.3f ms late, %s\n", $number, $elapsed, ($elapsed - $number * PERIOD) * 1e3, $doing);
});

// The loop calls nothing and never yields. Only the ticker can end it.
for ($rounds = 0; $ticks < 5; $rounds++) {
}

$doing = 'in sleep(1)';
$before = now();
sleep(1);
$slept = now() - $before;
$ticker->stop();

printf("\nThe loop ran %s rounds, and sleep(1) took %.3f s.\n", number_format($rounds), $slept);
