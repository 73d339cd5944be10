--TEST--
A timer that a critical section has put off fires after ext-parallel cancels the task inside that section
--EXTENSIONS--
parallel
--FILE--
<?php
$runtime = new parallel\Runtime(__DIR__ . '/../../php/helpers.inc');
$overdue = new parallel\Channel(parallel\Channel::Infinite);
$future = $runtime->run(function ($overdue) {
    $GLOBALS['overdue'] = $overdue;
    return Chime\critical(function () {
        $GLOBALS['timer'] = Chime\after(0.001, 'time');
        spin(0.05);
        for ($GLOBALS['overdue']->send(true);;);
    });
}, [$overdue]);
$overdue->recv();
var_dump($future->cancel(), $runtime->run(function () {
    spin_until(fn () => !$GLOBALS['timer']->isPending());
    return 'fired';
})->value());
?>
--EXPECT--
bool(true)
string(5) "fired"
