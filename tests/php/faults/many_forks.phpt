--TEST--
A thousand forks while timers fire and a watchdog is fed never deadlock, and each child has timers of its own
--EXTENSIONS--
pcntl
--SKIPIF--
<?php getenv('USE_TRACKED_ALLOC') && die("skip ASan's own locks are not safe across a fork"); ?>
--FILE--
<?php
use function Chime\{after, every, watchdog};
require __DIR__ . '/../helpers.inc';

$watchdog = watchdog(100);
every(0.0002, function () use ($watchdog, &$ticks) { $ticks += $watchdog->reset(); });
for ($forks = $clean = 0; $forks < 1000;) {
    for ($children = []; count($children) < 10; $forks++) {
        if ($children[] = pcntl_fork()) {
            continue;
        }
        pcntl_alarm(60);
        $inherited = count(Chime\timers());
        watchdog(100);
        after(0.0001, fn () => exit($inherited));
        sleep(60);
        exit(99);
    }
    foreach ($children as $child) {
        $clean += pcntl_waitpid($child, $status) === $child && $status === 0;
    }
}
show('clean', $clean, $ticks > 0);
?>
--EXPECT--
clean: 1000 true
