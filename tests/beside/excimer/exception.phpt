--TEST--
An exception from Excimer's callback passes through timeout(), and Chime's timers go on
--FILE--
<?php
use function Chime\{every, timeout};
require __DIR__ . '/../../php/helpers.inc';

$ticker = every(0.0005, counter($ticks));
$theirs = new ExcimerTimer();
$theirs->setInterval(0.002);
// In the ticker's callback, where no deadline shows, the exception would be that callback's own.
$theirs->setCallback(fn () => Chime\remaining() === null ? $theirs->start() : throw new DomainException());
for ($i = $passed = 0; $i < 20; $i++) {
    $passed += thrown(fn () => timeout(30, function () use ($theirs) {
        for ($theirs->start();;);
    })) instanceof DomainException;
}
show('passed', $passed, Chime\remaining());
$ticks = 0;
spin_until(fn () => $GLOBALS['ticks'] >= 5);
?>
--EXPECT--
passed: 20 null
