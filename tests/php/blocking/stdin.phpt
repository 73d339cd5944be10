--TEST--
A read from stdin runs callbacks, can be cut, and works afterwards
--FILE--
<?php
require __DIR__ . '/peer.inc';

$code = sprintf('require %s;', var_export(__DIR__ . '/peer.inc', true)) . <<<'PHP'
    echo cut(fn () => fgets(STDIN)), "\n", cut(fn () => file_get_contents('php://stdin')), "\n";
    Chime\after(0.02, say('ready'));
    echo fgets(STDIN);
    PHP;
$load = chime_module() ? ['-d', 'extension=' . chime_module()] : [];
$process = proc_open([PHP_BINARY, '-n', ...$load, '-r', $code], [['pipe', 'r'], ['pipe', 'w']], $pipes);
echo fgets($pipes[1]), fgets($pipes[1]), fgets($pipes[1]);
fwrite($pipes[0], "typed\n");
echo fgets($pipes[1]);
show('status', proc_close($process));
?>
--EXPECT--
cut
cut
ready
typed
status: 0
