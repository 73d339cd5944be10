--TEST--
exit() in a callback ends every blocked call
--FILE--
<?php
require __DIR__ . '/calls.inc';

$load = chime_module() ? ['-d', 'extension=' . chime_module()] : [];
$missing = array_filter(['tls' => 'openssl', 'curl' => 'curl'], fn ($extension) => !extension_loaded($extension));
$exits = 0;
foreach (array_keys(blocking_calls()) as $name) {
    if (isset($missing[strtok($name, ' ')])) {
        continue;
    }
    $start = Chime\now();
    $output = stock_php(sprintf('require %s; $name = "%s";', var_export(__DIR__ . '/calls.inc', true), $name) . <<<'PHP'
        [$peer, $call, $release] = prepare($name);
        register_shutdown_function(say('shut down'));
        Chime\after(0.05, fn () => exit('exit, '));
        @$call();
        echo "not reached\n";
        PHP, ...$load);
    $output === "exit, shut down\n" && Chime\now() - $start < 10 ? $exits++ : print("$name: $output\n");
}
at_least(15, $exits);
?>
--EXPECT--
at least 15
