<?php

/**
 * Interrupts generated programs until the time is up. Start it with tools/test-unwind.
 * Arguments: a folder for the programs, the seconds to spend, and the first seed.
 */

require __DIR__ . '/runtime.inc';
require __DIR__ . '/generator.inc';
require __DIR__ . '/trial.inc';

[, $folder, $seconds, $seed] = $argv;
$stepping = extension_loaded('stepper');
if (!$stepping && !opcache_get_status()['jit']['on']) {
    throw new Exception('the JIT is off');
}
Chime\on_error(fn () => Trial::$callbacks++);

$passed = $failed = 0;
$end = Chime\now() + $seconds;
for ($seed = (int) $seed; $failed < 10 && (Chime\now() < $end || $passed === 0); $seed++) {
    $file = "$folder/$seed.php";
    $trial = null;
    try {
        mt_srand($seed);
        $trial = new Trial($seed, $file);
        $passed += (int) ($stepping ? $trial->step() : $trial->race(200));
        unlink($file);
    } catch (Fault $fault) {
        // About one program in 500 meets a fault of PHP's own, in the run that nothing interrupts.
        echo "$file: ", $trial === null ? 'skipped, as it fails uninterrupted: ' : '', "{$fault->getMessage()}\n";
        $failed += (int) ($trial !== null);
        error_reporting(E_ALL);
        $fault = null;
    }
}
printf(
    "%d programs (%d failed) before seed %d: %d runs, %d cancelled, %d callbacks threw, %d exited\n",
    $passed + $failed,
    $failed,
    $seed,
    Trial::$runs,
    Trial::$cancellations,
    Trial::$callbacks,
    Trial::$exits,
);
exit($failed > 0 || Trial::$cancellations === 0 ? 1 : 0);
