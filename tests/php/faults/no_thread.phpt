--TEST--
When Chime's threads cannot start, each call that needs one throws, and a later attempt works
--EXTENSIONS--
posix
--SKIPIF--
<?php PHP_OS === 'Linux' || die('skip it limits the address space through /proc'); ?>
--FILE--
<?php
use function Chime\{after, cron, every, timeout, watchdog};
require __DIR__ . '/../helpers.inc';

$calls = [
    fn () => after(0, say('stale')),
    fn () => every(1, say('stale')),
    fn () => cron('* * * * * *', say('stale')),
    fn () => timeout(1, say('the work began')),
    fn () => watchdog(60),
];

// There is no room for another thread's stack.
preg_match('/VmSize:\s*(\d+)/', file_get_contents('/proc/self/status'), $size);
posix_setrlimit(POSIX_RLIMIT_AS, ($size[1] + 1024) * 1024, POSIX_RLIMIT_INFINITY);
foreach ($calls as $call) {
    $error = thrown($call);
    echo get_debug_type($error), ': ', $error?->getMessage(), "\n";
}
show('pending', Chime\timers(), Chime\remaining());
after(0.001, say('waits need no thread'), preempt: false)->wait();

posix_setrlimit(POSIX_RLIMIT_AS, POSIX_RLIMIT_INFINITY, POSIX_RLIMIT_INFINITY);
interrupted_by(say('fired'));
show('later', thrown(fn () => timeout(0.001, fn () => spin(30)))::class, watchdog(60)->stop());
?>
--EXPECTF--
Error: Chime cannot start its monitor thread: %s
Error: Chime cannot start its monitor thread: %s
Error: Chime cannot start its monitor thread: %s
Error: Chime cannot start its monitor thread: %s
Error: Chime cannot start the watchdog's thread: %s
pending: [] null
waits need no thread
fired
later: "Chime\\TimeoutException" true
