--TEST--
A deadline never lands in a timer's callback, which can have timeouts of its own
--FILE--
<?php
use function Chime\{after, every, timeout};
require __DIR__ . '/timeouts.inc';

foreach (['busy' => forever(...), 'asleep' => fn () => sleep(30)] as $name => $work) {
    limited($name, function () use ($work) {
        after(0.001, function () {
            spin(0.12);
            usleep(1000);
            limited('own', forever(...), 0.01);
            spin(0.01);
            echo "callback ends\n";
        });
        $work();
    });
}
$ticks = 0;
$ticker = every(0.001, counter($ticks));
limited('ticker', function () use (&$ticks) {
    try { forever(); } finally { $seen = $ticks; spin_until(fn () => $GLOBALS['ticks'] > $seen + 3); }
});
$ticker->stop();
Chime\on_error(fn ($error) => print('handler: ' . $error::class . "\n"));
interrupted_by(fn () => timeout(0.01, forever(...)));
?>
--EXPECT--
own: TimeoutException <- Cancelled
callback ends
busy: TimeoutException <- Cancelled
own: TimeoutException <- Cancelled
callback ends
asleep: TimeoutException <- Cancelled
ticker: TimeoutException <- Cancelled
handler: Chime\TimeoutException
