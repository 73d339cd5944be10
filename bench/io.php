<?php

/**
 * What Chime adds to I/O calls that need not wait, and how late a timeout cuts those that do. Start it with bench/run.
 */

declare(strict_types=1);

namespace Chime\Bench;

use Chime\TimeoutException;
use Closure;
use LogicException;

use function Chime\after;
use function Chime\timeout;

require __DIR__ . '/harness/Suite.php';
require __DIR__ . '/../tests/php/blocking/calls.inc';

const MESSAGE = "a line of the length of a short command\n";

/** @return array{resource, resource} */
function tcpPair(): array
{
    $server = stream_socket_server('tcp://127.0.0.1:0');
    return [stream_socket_client('tcp://' . stream_socket_get_name($server, false)), stream_socket_accept($server)];
}

/** @return array{resource, resource} */
function pipePair(): array
{
    posix_mkfifo($path = sys_get_temp_dir() . '/chime-bench-' . getmypid(), 0600);
    $ends = [fopen($path, 'r+'), fopen($path, 'r')];
    unlink($path);
    return $ends;
}

/** @return array{resource, resource} */
function filePair(): array
{
    $file = tmpfile();
    return [$file, fopen(stream_get_meta_data($file)['uri'], 'r')];
}

/**
 * @param array{resource, resource} $ends
 * @return Closure(): mixed
 */
function writeAndRead(array $ends): Closure
{
    [$writer, $reader] = $ends;
    return fn (): string => fread($reader, fwrite($writer, MESSAGE));
}

/** @return Closure(): mixed */
function selectReady(): Closure
{
    $ends = socket_pair();
    fwrite($ends[0], MESSAGE);
    return function () use ($ends): int {
        [$read, $none] = [$ends, null];
        return stream_select($read, $none, $none, 1);
    };
}

/** The fastest batch counts, since the differences sought are smaller than the machine's noise. */
function nanosecondsPerCall(Closure $call): float
{
    for ($best = INF, $batches = Suite::isSmokeRun() ? 2 : 200; $batches > 0; $batches--) {
        for ($start = hrtime(true), $calls = 0; $calls < 200; $calls++) {
            $call();
        }
        $best = min($best, (hrtime(true) - $start) / $calls);
    }
    return $best;
}

function millisecondsLate(string $name): float
{
    $prepared = prepare($name);
    $start = hrtime(true);
    try {
        timeout(0.1, $prepared[1]);
    } catch (TimeoutException) {
        return (hrtime(true) - $start) / 1e6 - 100;
    }
    throw new LogicException("$name did not block");
}

$operations = [
    'TCP write+read' => fn (): Closure => writeAndRead(tcpPair()),
    'Unix write+read' => fn (): Closure => writeAndRead(socket_pair()),
    'pipe write+read' => fn (): Closure => writeAndRead(pipePair()),
    'file write+read' => fn (): Closure => writeAndRead(filePair()),
    'stream_select' => selectReady(...),
];
$cost = new Suite('I/O that need not wait: nanoseconds per call', ['Chime' => true, 'stock' => true]);
foreach (['' => false, ', timer' => true] as $suffix => $pending) {
    foreach ($operations as $name => $prepare) {
        $cost->row($name . $suffix, function (string $php) use ($name, $prepare, $pending): float {
            if (extension_loaded('chime') && $php === 'stock') {
                return Suite::measureWith([PHP_BINARY, '-n', __FILE__, $name, $php]);
            }
            if ($pending) {
                after(3600, fn () => null);
            }
            return nanosecondsPerCall($prepare());
        });
    }
}

$lateness = new Suite('A timeout of 100 ms on a blocked call: milliseconds late', ['Chime' => true]);
foreach (array_keys(blocking_calls()) as $name) {
    $lateness->row($name, fn (): float => millisecondsLate($name));
}

// A child process measures one row, which only one of the suites has.
if (count($argv) !== 3 || !isset(blocking_calls()[$argv[1]])) {
    $cost->run($argv);
}
if (count($argv) !== 3 || isset(blocking_calls()[$argv[1]])) {
    $lateness->run($argv);
}
