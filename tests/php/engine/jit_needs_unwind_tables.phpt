--TEST--
On a PHP that has no unwind tables, the JIT and preemption rule each other out, and the interpreter is still cancelled
--EXTENSIONS--
opcache
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_without_jit();
skip_unless(PHP_OS === 'Linux' && PHP_INT_SIZE === 8 && chime_module(), 'needs a 64-bit Linux and chime.so');
?>
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

// A copy of this PHP, whose ELF header no longer lists the tables.
const PT_GNU_EH_FRAME = 0x6474e550;
copy(PHP_BINARY, $binary = __FILE__ . '.bin');
chmod($binary, 0700);
$file = fopen($binary, 'r+');
['at' => $at, 'size' => $size, 'count' => $count] = unpack('x32/Qat/x14/Ssize/Scount', fread($file, 64));
foreach (range($at, $at + ($count - 1) * $size, $size) as $header) {
    if (stream_get_contents($file, 4, $header) === pack('L', PT_GNU_EH_FRAME)) {
        fseek($file, $header);
        fwrite($file, pack('L', 0));
    }
}
fclose($file);

foreach (['tracing', 'off'] as $mode) {
    echo chime_php('
        try {
            Chime\timeout(0.001, function () { for (;;); });
        } catch (Throwable $error) {
            echo $error instanceof Error ? $error->getMessage() : $error::class, "\n";
        }
        var_dump(ini_set("opcache.jit", "tracing"));', [
        ...(PHP_VERSION_ID < 80500 ? ['zend_extension=opcache'] : []),
        'opcache.enable_cli=1', 'opcache.jit_buffer_size=8M', "opcache.jit=$mode",
    ], ['LD_LIBRARY_PATH' => dirname(PHP_BINARY, 2) . '/lib'], $binary);
}
unlink($binary);
?>
--EXPECTF--
Chime cannot interrupt this thread: opcache.jit is or was on, and this PHP has no unwind tables, %s
string(7) "tracing"
Chime\TimeoutException

Warning: opcache.jit cannot be turned on once Chime interrupts threads, because this PHP has no unwind tables in %s
bool(false)
