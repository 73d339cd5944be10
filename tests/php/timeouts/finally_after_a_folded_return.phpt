--TEST--
Leaving a finally block frees nothing stale when the optimizer has folded the value that it was to return
--EXTENSIONS--
opcache
--INI--
opcache.enable_cli=1
--FILE--
<?php
require __DIR__ . '/timeouts.inc';

// The copy gets the slot that the return no longer uses.
function folded($clean_up, $kept) {
    try {
        return PHP_INT_SIZE > 1 ? 'folded' : $kept;
    } finally {
        $clean_up($copy = $kept);
    }
}

$kept = new OnDestruct(say('destroyed'));
foreach ([
    'within the grace' => [overrun(...), 60],
    'busy, with no grace' => [forever(...), 0],
    'asleep, with no grace' => [fn () => sleep(60), 0],
] as $name => [$clean_up, $grace]) {
    show($name, thrown(fn () => Chime\timeout(0.02, fn () => [folded($clean_up, $kept), forever()], $grace))::class);
}
Chime\after(0.02, fn () => exit("exit\n"));
folded(forever(...), $kept);
?>
--EXPECT--
within the grace: "Chime\\TimeoutException"
busy, with no grace: "Chime\\TimeoutException"
asleep, with no grace: "Chime\\TimeoutException"
exit
destroyed
