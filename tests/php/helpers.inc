<?php
// What the .phpt tests share. They run on loaded machines, so they check order, counts and lower bounds.
// The tests in waits/ never preempt, which lets them run under the function JIT too.

/** Computes for a while, without any call that waits. */
function spin($seconds) {
    for ($end = hrtime(true) + $seconds * 1e9; hrtime(true) < $end;) {
    }
}

/** Computes until the condition holds, and ends the test if it never does. */
function spin_until($condition) {
    for ($end = hrtime(true) + 30e9; !$condition();) {
        hrtime(true) < $end || exit("spin_until() gave up\n");
    }
}

/** Computes until a preemptive timer has run the callback. */
function interrupted_by($callback) {
    $timer = Chime\after(0.001, $callback);
    spin_until(fn () => !$timer->isPending());
}

/** A callback that prints a line. */
function say($line) {
    return fn () => print("$line\n");
}

/** A callback that counts its calls. */
function counter(&$calls) {
    return function () use (&$calls) { $calls++; };
}

/** Prints values on one line, and leaves json_last_error() alone. */
function show($label, ...$values) {
    echo "$label: ", implode(' ', array_map(fn ($value) => json_encode($value, JSON_THROW_ON_ERROR), $values)), "\n";
}

/** The microsecond allows for rounding in differences of now(). */
function at_least($bound, $value) {
    echo $value >= $bound - 1e-6 ? "at least $bound\n" : "$value is less than $bound\n";
}

/** What the call throws, or null. */
function thrown($call) {
    try {
        $call();
        return null;
    } catch (Throwable $error) {
        return $error;
    }
}

final class OnDestruct {
    function __construct(private $callback) {}
    function __destruct() { ($this->callback)(); }
}

function socket_pair() {
    return stream_socket_pair(PHP_OS_FAMILY === 'Windows' ? STREAM_PF_INET : STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
}

/** Under ASan, waits for other threads to sleep: one that is in its allocator would leave it locked in the child. */
function fork() {
    if (getenv('USE_TRACKED_ALLOC')) {
        $others = array_filter(glob('/proc/self/task/*'), fn ($task) => basename($task) != getmypid());
        foreach ($others as $task) {
            spin_until(fn () => !preg_match('/\) [RD] /', (string) @file_get_contents("$task/stat")));
        }
    }
    return pcntl_fork();
}

/** Starts a child that sends this process SIGUSR1 over and over, and returns its id. */
function keep_signalling($seconds) {
    $parent = getmypid();
    if ($child = fork()) return $child;
    while (posix_getppid() === $parent && posix_kill($parent, SIGUSR1)) usleep((int) ($seconds * 1e6));
    exit;
}

/** Runs the work in a forked child, and returns how the child ended. */
function child_status($work) {
    if (!$pid = fork()) {
        $work();
        exit(0);
    }
    pcntl_waitpid($pid, $status);
    return pcntl_wifexited($status) ? pcntl_wexitstatus($status) : 'signal ' . pcntl_wtermsig($status);
}

function in_child($work) {
    $status = child_status($work);
    echo "child status $status\n";
}

/** The output of code in this PHP binary, started with no php.ini and so without a shared Chime. */
function stock_php($code, ...$options) {
    $process = proc_open([PHP_BINARY, '-n', ...$options, '-r', $code], [1 => ['pipe', 'w'], 2 => ['redirect', 1]], $pipes);
    $output = stream_get_contents($pipes[1]);
    proc_close($process);
    return $output;
}

/** The path of the loaded chime.so, or null. */
function chime_module() {
    // Without /proc, the options that run-tests.php passes on name it.
    $text = is_dir('/proc/self') ? file_get_contents('/proc/self/maps') : getenv('TEST_PHP_EXTRA_ARGS');
    return preg_match('~/[^=\n]*/chime\.so\b~', (string) $text, $match) ? $match[0] : null;
}

function skip_unless($condition, $reason) {
    $condition || die("skip $reason");
}

function skip_without_jit() {
    skip_unless(ini_get('opcache.jit') !== false, 'this PHP has no JIT');
    skip_unless(!getenv('USE_TRACKED_ALLOC'), 'the JIT of an ASan build leaks and aborts without Chime too');
}

/** A test of the JIT would pass in the interpreter too. */
function require_jit() {
    opcache_get_status()['jit']['on'] || exit("the JIT is off\n");
}

/** The output of code in this PHP binary with this Chime, and with more settings and environment. */
function chime_php($code, $settings = [], $environment = [], $binary = PHP_BINARY) {
    $options = array_map(fn ($setting) => "-d$setting", ['extension=' . chime_module(), ...$settings]);
    $output = [1 => ['pipe', 'w'], 2 => ['redirect', 1]];
    $process = proc_open([$binary, '-n', ...$options, '-r', $code], $output, $pipes, null, $environment + getenv());
    return stream_get_contents($pipes[1]);
}
