--TEST--
dl() is refused, since the JIT has to know the interrupt hook from the start
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_unless(chime_module() !== null, 'needs the path of a shared chime.so');
?>
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

$output = stock_php(
    'dl("chime"); echo "went on\n"; Chime\after(0, "time"); echo "armed\n";',
    '-d', 'enable_dl=1', '-d', 'extension_dir=' . dirname(chime_module()),
);
show('refused', str_contains($output, 'dl()'), str_contains($output, 'php.ini'), str_contains($output, 'armed'));
?>
--EXPECT--
refused: true true false
