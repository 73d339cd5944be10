--TEST--
PHP's sleep functions treat bad arguments as they do without Chime
--FILE--
<?php
use function Chime\every;
require __DIR__ . '/../helpers.inc';

$script = <<<'PHP'
    set_error_handler(fn ($level, $message) => print("$level: $message\n"));
    foreach ([
        ['sleep', -1], ['sleep', 'x'], ['sleep'], ['sleep', 0], ['sleep', 0.5], ['sleep', null], ['sleep', 0, 0],
        ['usleep', -1], ['usleep', []], ['usleep', '10'], ['usleep', 0],
        ['time_nanosleep', -1, 0], ['time_nanosleep', 0, -1], ['time_nanosleep', 0, 1_000_000_000],
        ['time_nanosleep', 0], ['time_nanosleep', 0, 0],
        ['time_sleep_until', 1], ['time_sleep_until', 'x'], ['time_sleep_until', 0],
    ] as $call) {
        try {
            var_dump($call[0](...array_slice($call, 1)));
        } catch (Error $error) {
            echo $error::class, ': ', $error->getMessage(), "\n";
        }
    }
    PHP;
$stock = stock_php($script);
at_least(19, substr_count($stock, "\n"));
foreach (['no timer' => fn () => null, 'ticking' => fn () => every(0.001, fn () => null)] as $name => $arm) {
    $arm();
    ob_start();
    eval($script);
    $hooked = ob_get_clean();
    echo $hooked === $stock ? "$name: as in stock PHP\n" : "$hooked\ninstead of\n$stock";
}
?>
--EXPECT--
at least 19
no timer: as in stock PHP
ticking: as in stock PHP
