--TEST--
A heartbeat's exception goes to on_error(), not to the job's catch, and the ticker goes on
--FILE--
<?php
use Chime\Timer;
use function Chime\{every, on_error};
require __DIR__ . '/../helpers.inc';

$errors = 0;
on_error(function (Throwable $error, Timer $timer) use (&$errors, &$heartbeat) {
    $errors += $error->getMessage() === 'beat' && $timer === $heartbeat;
});
$heartbeat = every(0.002, fn () => throw new RuntimeException('beat'));
foreach (['loop' => fn () => null, 'usleep' => fn () => usleep(1000), 'wait' => fn () => Chime\sleep(0.001)] as $name => $step) {
    try {
        for ($errors = 0; $errors < 3;) {
            $step();
        }
        echo "$name finished\n";
    } catch (Throwable) {
        echo "$name saw the exception\n";
    }
}
$heartbeat->stop();
?>
--EXPECT--
loop finished
usleep finished
wait finished
