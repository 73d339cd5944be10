<?php
// The site that client.inc visits. A reply is a line of JSON that says who served it, and then what its kind prints.
// Whatever is out of place prints itself, which spoils the reply.
use Chime\{FakeClock, ThreadStore, TimeoutException};

use function Chime\{after, critical, every, on_error, remaining, thread_id, ticker, timeout, timers, watchdog};

function spin() {
    for ($end = hrtime(true) + 60e9; hrtime(true) < $end;) {}
    echo 'never interrupted';
}

function fatal() { eval('class A {} class A {}'); }

function times_out($seconds, $work) {
    try { timeout($seconds, $work); } catch (TimeoutException) { echo 'timed out'; }
}

function attempt($work) {
    try { echo $work() ? 'allowed' : 'refused'; } catch (Error) { echo 'refused'; }
}

function tick() {
    $ticks = 0;
    every(0.001, function () use (&$ticks) { $ticks++; });
    for ($end = hrtime(true) + 60e9; $ticks < 3 && hrtime(true) < $end;) usleep(1000);
    echo $ticks >= 3 ? 'ticked' : 'stalled';
}

function stream_to_nobody() {
    register_shutdown_function(fn () => connection_aborted() && touch(dirname(__DIR__) . '/notes/aborted'));
    every(0.001, function () { echo str_repeat('.', 9000); flush(); });
    times_out(0.05, fn () => sleep(60));
}

// Returns when that many requests are here at once, so each has a thread or a process of its own.
function gather($count) {
    $file = dirname(__DIR__) . "/notes/$_GET[party]";
    file_put_contents($file, '.', FILE_APPEND);
    for ($end = hrtime(true) + 60e9; strlen(file_get_contents($file)) < $count; usleep(10000)) {
        hrtime(true) < $end || exit('alone');
    }
}

function serve($boot_timers = []) {
    ['token' => $token, 'kind' => $kind] = $_GET;
    isset($_GET['party']) && gather($_GET['of']);
    timers() === $boot_timers || print('inherited a timer ');
    remaining() === null || print('inherited a deadline ');
    on_error(fn ($error) => print("$token caught $error")) && print('inherited a handler ');

    $me = [getmypid(), thread_id(), basename(__DIR__)];
    $store = new ThreadStore();
    $visit = $store->increment('visits');
    $store->get('owner') === ($visit > 1 ? [$me, $visit - 1] : null) || print('found a foreign value ');
    $store->set('owner', [$me, $visit]);
    $store->set('brief ' . $visit % 16, "for $token", 0.01);
    echo json_encode([$token, $visit, ...$me]), "\n";

    // The claims on the JIT need a request that asks for no interrupts.
    if ($kind === 'function_jit') return attempt(fn () => @ini_set('opcache.jit', 'function') !== false);
    if ($kind === 'interrupts') return attempt(fn () => after(60, 'time'));

    // These are left pending.
    $verify = fn () => $_GET['token'] === $token && thread_id() === $me[1] || print("a timer of $token ");
    every(0.002, $verify);
    after(0, fn () => print("a stale callback of $token "), preempt: false);
    $GLOBALS['held'] = ticker(0.001);

    match ($kind) {
        'plain' => print(timeout(60, fn () => critical(fn () => 'done'))),
        'tick' => tick(),
        'busy' => times_out(0.001, spin(...)),
        'sleep' => times_out(0.002, fn () => sleep(60)),
        'fiber' => print((new Fiber(fn () => timeout(60, fn () => critical(fn () => Fiber::suspend('left')))))->start()),
        'fake' => [FakeClock::start(), times_out(0.1, fn () => sleep(60))],
        'exit' => [after(0.001, fn () => exit('exited')), timeout(60, fn () => sleep(60))],
        'fatal' => timeout(60, fn () => critical(fatal(...))),
        'fatal_callback' => [after(0.0005, fatal(...)), spin()],
        'memory' => timeout(60, function () { for (;;) after(3600, 'time'); }),
        'hang_up' => stream_to_nobody(),
        'watchdog' => attempt(fn () => watchdog(3600)),
        'stuck' => [watchdog(0.05), password_hash('', PASSWORD_BCRYPT, ['cost' => 18])],
    };
}

serve();
