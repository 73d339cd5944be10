--TEST--
ext-parallel cancels a task inside a timeout, a critical section or a callback, and its thread works on
--EXTENSIONS--
parallel
--FILE--
<?php
require __DIR__ . '/../../php/helpers.inc';

$runtime = new parallel\Runtime();
$started = new parallel\Channel(parallel\Channel::Infinite);
$task = function ($started, $place) {
    $GLOBALS['started'] = $started;
    $forever = function () { for ($GLOBALS['started']->send(true);;); };
    match ($place) {
        'timeout' => Chime\timeout(INF, $forever),
        'critical' => Chime\critical($forever),
        'callback' => Chime\after(0, $forever)->wait(),
    };
    return true;
};
foreach (['timeout', 'critical', 'callback'] as $place) {
    $future = $runtime->run($task, [$started, $place]);
    $started->recv();
    show($place, $future->cancel(), $runtime->run(function () {
        $timer = Chime\after(0.001, 'time');
        for ($end = time() + 30; $timer->isPending() && time() < $end;);
        return [$timer->isPending(), Chime\remaining()];
    })->value());
}
$future = $runtime->run($task, [$started, 'timeout']); // dropping it would wait for the task
$started->recv();
$runtime->kill();
echo "killed\n";
?>
--EXPECT--
timeout: true [false,null]
critical: true [false,null]
callback: true [false,null]
killed
