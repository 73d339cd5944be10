--TEST--
A deadline that cuts a signal's handler in mid-expression leaves the interrupted code whole
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
require __DIR__ . '/../helpers.inc';
require __DIR__ . '/expressions.inc';

pcntl_async_signals(true);
pcntl_signal(SIGUSR1, fn () => Chime\remaining() !== null && spin(0.0002));
$sender = keep_signalling(0.0003);

$magic = new class { function __call($name, $arguments) { return $arguments; } };
foreach ([...expressions(), 'magic' => fn () => $magic->absent(new stdClass(), 2)] as $name => $evaluate) {
    for ($cuts = $i = 0; $i < 100; $i++) {
        $error = thrown(fn () => Chime\timeout(0.0005, function () use ($evaluate) { for (;;) $evaluate(); }, 0));
        $cuts += $error instanceof Chime\TimeoutException && error_reporting() === E_ALL;
    }
    echo "$name: $cuts\n";
}
posix_kill($sender, SIGKILL);
pcntl_waitpid($sender, $status);
?>
--EXPECT--
rope: 100
arguments: 100
temporaries: 100
silence: 100
finally: 100
objects: 100
generator: 100
internal calls: 100
magic: 100
