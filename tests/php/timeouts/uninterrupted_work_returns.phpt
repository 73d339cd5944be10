--TEST--
Work that was never interrupted returns its value, and nothing is thrown after timeout() has returned
--FILE--
<?php
use Chime\{Cancelled, TimeoutException};
use function Chime\timeout;
require __DIR__ . '/timeouts.inc';

show('short job', timeout(0.3, fn () => 'done'));
spin(0.2);
usleep(200000);

$wrong = 0;
for ($i = 0; $i < 3000; $i++) {
    $cancelled = false;
    try {
        timeout(0.0001, function () use ($i, &$cancelled) {
            try { spin($i % 30 / 1e5); } catch (Cancelled) { $cancelled = true; }
        });
        $wrong += $cancelled;
    } catch (TimeoutException) {
    }
    spin(0.00005);
}
show('returned though cancelled', $wrong);
?>
--EXPECT--
short job: "done"
returned though cancelled: 0
