--TEST--
A forked child has no deadline and can set its own, and the parent's stays
--EXTENSIONS--
pcntl
--DESCRIPTION--
In a child, LeakSanitizer would complain that it cannot find the parent's threads.
--ENV--
ASAN_OPTIONS=detect_leaks=0
--FILE--
<?php
use function Chime\{critical, remaining, timeout};
require __DIR__ . '/timeouts.inc';

$outcome = thrown(function () use (&$pid) {
    timeout(0.2, function () use (&$pid) {
        critical(function () use (&$pid) { $pid = fork(); });
        $pid && forever();
        show('child', remaining());
        spin(0.3);
        limited('own', forever(...), 0.01);
    });
});
$pid && pcntl_waitpid($pid, $status);
echo $pid ? "parent, after status $status: " : 'child: ', chain($outcome), "\n";
?>
--EXPECT--
child: null
own: TimeoutException <- Cancelled
child: nothing
parent, after status 0: Chime\TimeoutException <- Chime\Cancelled
