--TEST--
A fork inside a callback leaves the child none of the timers that were due with it
--EXTENSIONS--
pcntl
--DESCRIPTION--
In a child, LeakSanitizer would complain that it cannot find the parent's threads.
--ENV--
ASAN_OPTIONS=detect_leaks=0
--FILE--
<?php
use Chime\Timer;
use function Chime\{after, critical, every, run};
require __DIR__ . '/../helpers.inc';

critical(function () use (&$pid) {
    every(0.001, function (Timer $ticker) use (&$pid) {
        if ($pid = fork()) {
            pcntl_waitpid($pid, $status);
            echo "child status $status\n";
            $ticker->stop();
        }
    });
    after(0.002, say('sibling'));
    spin(0.005);
});
run();
echo $pid ? "parent ends\n" : "child ends\n";
?>
--EXPECT--
child ends
child status 0
sibling
parent ends
