--TEST--
ext-parallel's cancellation shares an interrupt with a timer and a deadline, and neither is lost
--EXTENSIONS--
parallel
--FILE--
<?php
require __DIR__ . '/../../php/helpers.inc';

$runtime = new parallel\Runtime();
$started = new parallel\Channel(parallel\Channel::Infinite);
$future = $runtime->run(function ($started) {
    $GLOBALS['ticks'] = 0;
    Chime\every(0.05, function () { $GLOBALS['ticks']++; });
    // One long call into C, during which all three come due.
    return Chime\timeout(0.05, function () use ($started) {
        $started->send(true);
        password_hash('', PASSWORD_BCRYPT, ['cost' => 13]);
    });
}, [$started]);
$started->recv();
usleep(10000);
$future->cancel();

show('ticks and times out', $runtime->run(function () {
    $ticks = $GLOBALS['ticks'];
    for ($end = time() + 10; $GLOBALS['ticks'] === $ticks && time() < $end;);
    try {
        Chime\timeout(0.01, function () { for ($end = time() + 10; time() < $end;); });
    } catch (Chime\TimeoutException $e) {
    }
    return [$GLOBALS['ticks'] > $ticks, isset($e)];
})->value());
?>
--EXPECT--
ticks and times out: [true,true]
