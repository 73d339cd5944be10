--TEST--
A signal ends accept, stream_select() and flock() as it does in stock PHP
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_unless(extension_loaded('pcntl'), 'needs pcntl');
?>
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/calls.inc';

$code = sprintf('require %s;', var_export(__DIR__ . '/calls.inc', true)) . <<<'PHP'
    pcntl_signal(SIGUSR1, fn () => null, false);
    foreach (['stream_socket_accept', 'stream_select', 'flock'] as $name) {
        [$peer, $call] = prepare("wait $name");
        $sender = proc_open(['sh', '-c', 'while sleep 0.1; do kill -USR1 $PPID; done'], [], $pipes);
        echo preg_replace('/max_fd=\d+/', '', outcome($call)), "\n";
        proc_terminate($sender, 9);
        proc_close($sender);
    }
    PHP;
$stock = stock_php($code);
echo $stock;

$code = strstr($code, 'pcntl_signal');
foreach ([0.001, 60] as $period) {
    $ticker = every($period, fn () => null);
    ob_start();
    eval($code);
    $output = ob_get_clean();
    echo $output === $stock ? "the same\n" : $output;
    $ticker->stop();
}
?>
--EXPECTF--
[[false,false],["2 stream_socket_accept(): Accept failed: Interrupted system call"]]
[[false,%s],["2 stream_select(): Unable to select [4]: Interrupted system call ()"]]
[[false,0],[]]
the same
the same
