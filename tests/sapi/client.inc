<?php
// Usage: php client.inc http|fastcgi PORT FOLDER SCENARIO [ARGUMENT...]
// The server is on loopback, and serves site.inc from FOLDER/a and FOLDER/b.
require __DIR__ . '/load.inc';

const CHILDREN = 4;  // of php-fpm
const THREADS = 64;  // of Apache

function refusal($load) {
    $load->together('watchdog', 1);
    ensure(array_values($load->outputs['watchdog']) === ['refused'], 'a threaded server allowed a watchdog');
}

function restarts($load, $count, $server) {
    $load->run((function () use ($count, $server) {
        foreach (mixture($count) as $i => $kind) {
            if ($i % intdiv($count, 5) === intdiv($count, 10)) posix_kill($server, SIGUSR1);
            yield $kind;
        }
    })());
    printf("%d requests on %d threads of %d processes\n", $count, $load->threads(), count($load->visits));
    ensure(count($load->visits) > 2, 'the server did not restart');
}

function memory($load, $count) {
    global $protocol;
    $resident = fn () => array_sum(array_map(
        fn ($process) => preg_match('/RssAnon:\s*(\d+)/', file_get_contents("/proc/$process/status"), $kb) * $kb[1],
        array_keys($load->visits),
    ));
    // Each thread first touches all of the memory that it may use.
    foreach (array_diff(array_keys(KINDS), ['hang_up']) as $kind) {
        $load->together($kind, $protocol === 'http' ? THREADS : CHILDREN);
    }
    for ($samples = []; count($samples) < 20; $samples[] = $resident()) $load->run(mixture(intdiv($count, 20)));
    // The lowest of a few samples, since the server's own buffers come and go.
    [$before, $after] = [min(array_slice($samples, 2, 3)), min(array_slice($samples, -3))];
    printf("%d requests on %d threads: from %d to %d KB\n", $count, $load->threads(), $before, $after);
    // Less than half of what one small block for each request would add.
    ensure($after - $before < 1024 + $count * 12 / 1024, 'memory grew: ' . implode(' ', $samples));
}

function recycling($load, $count) {
    global $folder;
    $load->run(mixture($count), 2 * CHILDREN);
    printf("%d requests in %d children\n", $count, count($load->visits));
    ensure(count($load->visits) > 2 * CHILDREN, 'the children were not replaced');
    foreach ($load->visits as $process => $threads) {
        // The last children have had too few requests to be sure of a callback.
        if (count(current($threads)['a'] ?? []) < 200) continue;
        $files = glob("$folder/traces/chime-$process-*.json");
        ensure(count($files) === 1, "child $process has " . count($files) . ' traces');
        $writers = array_column(json_decode(file_get_contents($files[0]), flags: JSON_THROW_ON_ERROR), 'pid', 'pid');
        ensure($writers === [$process => $process], "the trace of child $process has another's events");
        $traced = true;
    }
    ensure(isset($traced), 'no trace was checked');
}

function watchdog($load) {
    // These watchdogs end with their requests.
    $load->together('watchdog', CHILDREN);
    $before = $load->outputs['watchdog'];
    ensure(array_values($before) === array_fill(0, CHILDREN, 'allowed'), 'a child refused a watchdog');
    $load->together('stuck', 1);
    $load->outputs = [];
    $load->together('watchdog', CHILDREN);
    ensure(count(array_diff_key($before, $load->outputs['watchdog'])) === 1, 'it did not kill exactly one child');
}

function claim($load, $first) {
    $second = $first === 'interrupts' ? 'function_jit' : 'interrupts';
    $load->together($first, 1);
    $load->together($second, CHILDREN);
    $answers = array_map(array_values(...), $load->outputs);
    ensure($answers === [$first => ['allowed'], $second => array_fill(0, CHILDREN, 'refused')], json_encode($answers));
}

ini_set('memory_limit', -1);
set_error_handler(fn ($level, $message) => ensure(!(error_reporting() & $level), $message));
[, $protocol, $port, $folder, $scenario] = $argv;
$scenario(new Load($protocol === 'http' ? new Http() : new FastCgi(), $port, $folder), ...array_slice($argv, 5));
