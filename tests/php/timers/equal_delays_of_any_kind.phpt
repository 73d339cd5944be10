--TEST--
A callback runs before a ticker or a wait of the same length that begins right after it was armed
--FILE--
<?php
use function Chime\{after, every, run, select, timer};
require __DIR__ . '/../helpers.inc';

$followers = [
    'every' => fn ($then) => [every(0.01, function ($timer) use ($then) { $timer->stop(); $then(); }), run()],
    'timer' => fn ($then) => [timer(0.01)->wait(), $then()],
    'sleep' => fn ($then) => [Chime\sleep(0.01), $then()],
    'select' => fn ($then) => [select([], 0.01), $then()],
    'usleep' => fn ($then) => [usleep(10_000), $then()],
];
foreach ($followers as $name => $follow) {
    $overtaken = 0;
    $then = function () use (&$first, &$overtaken) { $overtaken += $first->isPending(); };
    for ($i = 0; $i < 15; $i++) {
        $first = after(0.01, fn () => null);
        $follow($then);
        run();
    }
    show($name, $overtaken);
}
?>
--EXPECT--
every: 0
timer: 0
sleep: 0
select: 0
usleep: 0
