--TEST--
Seeded loops that make no internal call are cancelled, however the tracing JIT has linked their traces
--EXTENSIONS--
opcache
--INI--
opcache.enable_cli=1
opcache.jit_buffer_size=64M
opcache.jit=tracing
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_without_jit();
?>
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

// The bits of $mode pick the branches, and the lengths of inner loops.
function statements($depth, $level) {
    for ($code = '', $left = mt_rand(1, 2); $left--;) {
        $inner = fn () => statements($depth + 1, $level);
        $bit = '$mode & ' . (1 << mt_rand(0, 5));
        $callee = $level < 3 ? 'f' . mt_rand($level + 1, 3) : null;
        $code .= match (mt_rand(0, $depth > 2 ? 2 : 7)) {
            0 => '$x = ($x * 3 + 1) & 1023; ',
            1 => $callee ? "\$x = \$this->$callee(\$x, \$mode); " : '$x++; ',
            2 => $callee ? "\$x = self::$callee(\$x, \$mode); " : '$x ^= 5; ',
            3, 4 => "if ($bit) { {$inner()}} else { {$inner()}} ",
            5 => "for (\$i$depth = 0; \$i$depth < ($bit ? 2 : 0); \$i$depth++) { {$inner()}} ",
            6 => "foreach ($bit ? [1] : [] as \$item) { {$inner()}} ",
            7 => "if ($bit) { try { {$inner()}} finally { \$x++; } } ",
        };
    }
    return $code;
}

require_jit();
$watchdog = Chime\watchdog(60); // max_execution_time would not end such a loop either
for ($seed = 1, $cut = 0; $seed <= 200; $seed++) {
    mt_srand($seed);
    $code = '<?php return new class {';
    foreach ([1, 2, 3] as $level) {
        $code .= "function f$level(\$x, \$mode) { " . statements(1, $level) . "return \$x; }\n";
    }
    $loop = ['while ($n-- > 0) { %s}', 'do { %s} while (--$n);', 'for (; $n; $n--) { %s}', 'top: %s if (--$n) goto top;'][$seed % 4];
    $code .= 'function main($n, $mode) { $x = 1; ' . sprintf($loop, statements(0, 0)) . '} };';
    file_put_contents($file = __FILE__ . ".$seed", $code);
    $program = require $file;
    unlink($file);

    $modes = [mt_rand(0, 63), mt_rand(0, 63)];
    foreach ($seed & 4 ? ['f3', 'f2', 'f1'] : [] as $method) {
        array_map([$program, $method], range(1, 300), array_fill(0, 300, $modes[0]));
    }
    foreach ($modes as $mode) {
        $program->main(2000, $mode);
    }
    $cut += thrown(fn () => Chime\timeout(0.001, fn () => $program->main(PHP_INT_MAX, $mode))) instanceof Chime\TimeoutException;
    $watchdog->reset();
}
show('cut', $cut);
?>
--EXPECT--
cut: 200
