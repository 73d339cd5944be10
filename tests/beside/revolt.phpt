--TEST--
Under Revolt, callbacks fire while its loop waits, and each fiber keeps its own deadline
--SKIPIF--
<?php getenv('CHIME_REVOLT') || die('skip CHIME_REVOLT does not name an autoloader'); ?>
--FILE--
<?php
use Revolt\EventLoop;
use function Chime\{after, every, timeout};
require __DIR__ . '/../php/helpers.inc';
require getenv('CHIME_REVOLT');

function pause($seconds) {
    $suspension = EventLoop::getSuspension();
    EventLoop::delay($seconds, $suspension->resume(...));
    $suspension->suspend();
}

// Only a Chime callback can end this wait.
[$near, $far] = socket_pair();
EventLoop::onReadable($near, function ($id) {
    EventLoop::cancel($id);
    echo "woken by a callback\n";
});
after(0.02, fn () => fwrite($far, 'x'));
EventLoop::run();

$ticker = every(0.001, counter($ticks));
$results = [];
foreach (range(0, 59) as $i) {
    EventLoop::queue(function () use ($i, &$results) {
        $results[$i] = [$i % 3, get_debug_type(thrown(match ($i % 3) {
            0 => fn () => timeout(0.01, function () { for (;;) pause(0.003); }),
            1 => fn () => timeout(0.002, fn () => spin(30)),
            2 => fn () => timeout(60, fn () => pause(0.05)),
        }))];
    });
}
EventLoop::run();
ksort($results);
show('fibers', count($results), array_values(array_unique($results, SORT_REGULAR)), $ticks > 0);

show('outside a fiber', thrown(fn () => timeout(0.01, function () { for (;;) pause(0.003); }))::class);
pause(0.001);
echo "the loop goes on\n";
?>
--EXPECT--
woken by a callback
fibers: 60 [[0,"Chime\\TimeoutException"],[1,"Chime\\TimeoutException"],[2,"null"]] true
outside a fiber: "Chime\\TimeoutException"
the loop goes on
