--TEST--
chime.trace_dir gives each process a capped JSON trace of callbacks, timeouts and steals, with names kept as text
--EXTENSIONS--
pcntl
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_unless(chime_module(), 'needs a shared chime.so');
?>
--ENV--
ASAN_OPTIONS=detect_leaks=0
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

function traces($code, ...$settings) {
    mkdir($folder = sys_get_temp_dir() . '/chime-trace-' . getmypid());
    file_put_contents($odd = "$folder/\"<b>\n\xff.php", '<?php return fn () => usleep(1000);');
    echo chime_php('$odd = require ' . var_export($odd, true) . "; $code", ["chime.trace_dir=$folder", ...$settings]);
    $traces = array_map('file_get_contents', glob("$folder/chime-*.json"));
    array_map('unlink', glob("$folder/*"));
    rmdir($folder);
    return $traces;
}

$traces = traces('require ' . var_export(__DIR__ . '/../helpers.inc', true) . ';
    Chime\after(0.001, $odd)->wait();
    if (!fork()) { Chime\after(0, "time")->wait(); exit; }
    pcntl_wait($status);
    try { Chime\timeout(0.01, fn () => sleep(5)); } catch (Chime\TimeoutException) {}
    pcntl_signal(SIGUSR1, fn () => null);
    $dog = Chime\watchdog(0.05, SIGUSR1);
    exec("sleep 0.5");');
usort($traces, fn ($a, $b) => strlen($b) <=> strlen($a));
foreach ($traces as $trace) {
    $events = json_decode($trace, true, flags: JSON_THROW_ON_ERROR);
    $spans = array_filter($events, fn ($event) => $event['ph'] === 'X');
    show('lanes', count($events) - count($spans), count(array_unique(array_column($events, 'tid'))), strpbrk($trace, '<>'));
    foreach ($spans as $span) {
        show($span['cat'], $span['name'], $span['args']['late_us'] >= 0, $span['dur'] >= ($span['cat'] === 'timeout' ? 9990 : 0));
    }
}

[$trace] = traces('for ($i = 0; $i < 5000; $i++) Chime\after(0, "time"); Chime\run();', 'chime.trace_limit=16K');
show('capped', strlen($trace) <= 16384, array_slice(json_decode($trace, true), -1)[0]['name']);
show('no events', traces(''), ini_set('chime.trace_dir', '/tmp'));
echo chime_php('Chime\after(0, "time")->wait(); Chime\after(0, "time")->wait();', ['chime.trace_dir=/no/such/folder']);
?>
--EXPECTF--
Chime: the watchdog set at %s
lanes: 2 2 false
callback: "{closure} \"<b>\n\ufffd.php:1" true true
timeout: "timed out" true true
steal: "stolen timer" true true
lanes: 1 1 false
callback: "time" true true
capped: true "the trace is full"
no events: [] false
Chime: cannot create a file in chime.trace_dir: No such file or directory
