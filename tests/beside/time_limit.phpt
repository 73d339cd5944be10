--TEST--
max_execution_time ends a script wherever Chime has it, and shutdown functions can use timers afterwards
--SKIPIF--
<?php
require __DIR__ . '/../php/helpers.inc';
ob_start();
phpinfo(INFO_GENERAL);
skip_unless(str_contains(ob_get_clean(), 'Max Execution Timers => enabled'), 'this PHP counts only CPU time');
?>
--FILE--
<?php
require __DIR__ . '/../php/helpers.inc';

$places = [
    'busy code' => 'for (;;);',
    'timeout' => 'Chime\timeout(100, function () { for (;;); });',
    'critical' => 'Chime\critical(function () { for (;;); });',
    'callback' => 'Chime\after(0, function () { for (;;); }); sleep(100);',
    'wait in a callback' => 'Chime\after(0, fn () => Chime\sleep(100)); sleep(100);',
    'sleep' => 'sleep(100);',
    'time_sleep_until' => 'time_sleep_until(time() + 100);',
    'Chime\sleep' => 'Chime\sleep(100);',
    'run' => 'Chime\run();',
    'wait' => 'Chime\timer(100)->wait();',
    'select' => 'Chime\select([$pair[0]]);',
    'stream_select' => '$read = [$pair[0]]; @stream_select($read, $none, $none, 100);',
    'socket read' => 'fgets($pair[0]);',
    'socket write' => '@fwrite($pair[0], str_repeat("x", 16 << 20));',
    'pipe read' => 'fgets(popen("sleep 2", "r"));',
];
// With nothing due, a read or write comes to its own end first, as it does without Chime.
$running = [];
foreach ([0.05, 100] as $period) {
    foreach ($places as $place => $code) {
        $code = "Chime\\every($period, fn () => null);" . '
            $pair = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
            stream_set_timeout($pair[0], ' . ($period < 1 ? 100 : 2) . ');
            register_shutdown_function(function () {
                set_time_limit(0);
                Chime\after(0.001, fn () => print("shut down"))->wait();
            });
            set_time_limit(1);' . $code . 'for (;;);';
        $command = [PHP_BINARY, '-n', '-dextension=' . chime_module(), '-r', $code];
        $running["$place, every $period"] = [proc_open($command, [['pipe', 'r'], ['pipe', 'w']], $pipes), $pipes];
    }
}
$end = time() + 60;
foreach ($running as $place => [$process, $pipes]) {
    $output = thrown(function () use ($pipes, $end, &$text) {
        $text = Chime\timeout(max(1, $end - time()), fn () => stream_get_contents($pipes[1]));
    }) ? 'it hangs' : $text;
    proc_terminate($process, 9);
    preg_match('/^\s*Fatal error: Maximum execution time [^\n]*\n(Stack trace:.*)?shut down$/s', $output) || print("$place: $output\n");
}
echo count($running), " scripts\n";
?>
--EXPECT--
30 scripts
