<?php

/**
 * Interrupts generated programs. Start it with tools/test-unwind.
 * Arguments: a folder for the programs, how many, and the first seed.
 */

require __DIR__ . '/runtime.inc';
require __DIR__ . '/generator.inc';
require __DIR__ . '/trial.inc';

[, $folder, $count, $first] = $argv;
$stepping = extension_loaded('stepper');
if (!$stepping && !opcache_get_status()['jit']['on']) {
    throw new Exception('the JIT is off');
}
Chime\on_error(fn () => Trial::$callbacks++);

$passed = $failed = $skipped = 0;
for ($seed = (int) $first; $failed < 10 && $seed < $first + $count; $seed++) {
    $file = "$folder/$seed.php";
    $trial = null;
    try {
        mt_srand($seed);
        $trial = new Trial($seed, $file);
        if ($stepping ? $trial->step() : $trial->race(200)) {
            $passed++;
        } else {
            echo "$file: skipped, as it is too long\n";
            $skipped++;
        }
        unlink($file);
    } catch (Fault $fault) {
        // About one program in 500 meets a fault of PHP's own, in the run that nothing interrupts.
        echo "$file: ", $trial === null ? 'skipped, as it fails uninterrupted: ' : '', "{$fault->getMessage()}\n";
        $trial === null ? $skipped++ : $failed++;
        error_reporting(E_ALL);
        $fault = null;
    }
}
printf(
    "%d runs, %d cancelled, %d callbacks threw, %d exited\nPrograms: %d passed, %d failed, %d skipped\n",
    Trial::$runs,
    Trial::$cancellations,
    Trial::$callbacks,
    Trial::$exits,
    $passed,
    $failed,
    $skipped,
);
exit($failed > 0 || Trial::$cancellations === 0 ? 1 : 0);
