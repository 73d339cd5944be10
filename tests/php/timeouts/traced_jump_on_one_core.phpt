--TEST--
A cancellation gets past a traced ?: though the monitor has no core of its own
--EXTENSIONS--
opcache
--INI--
opcache.enable_cli=1
opcache.jit_buffer_size=32M
opcache.jit=tracing
max_execution_time=60
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_without_jit();
skip_unless(is_executable('/usr/bin/taskset'), 'needs taskset');
?>
--FILE--
<?php
require __DIR__ . '/timeouts.inc';

require_jit();
// The monitor has yet to start, so it inherits this.
preg_match('/Cpus_allowed_list:\s*(\d+)/', file_get_contents('/proc/self/status'), $core);
exec("/usr/bin/taskset -pc $core[1] " . getmypid(), result_code: $status);
show('pinned', $status === 0);

$loop = function ($text) { while (true) { @($text ^ $text ?: 1); } };
foreach ([10, 10_000, 1_000_000] as $size) {
    $text = str_repeat('x', $size);
    for ($cut = $round = 0; $round < 40; $round++) {
        $cut += thrown(fn () => Chime\timeout(0.002, fn () => $loop($text))) instanceof Chime\TimeoutException;
    }
    show("$size bytes", $cut);
}
?>
--EXPECT--
pinned: true
10 bytes: 40
10000 bytes: 40
1000000 bytes: 40
