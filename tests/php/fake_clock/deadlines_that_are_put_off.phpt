--TEST--
A deadline that clean-up code puts off delays no timeout inside that code, and comes as soon as that code has ended
--FILE--
<?php
use function Chime\timeout;
require __DIR__ . '/../helpers.inc';

Chime\FakeClock::start();

function took($work) {
    $start = Chime\now();
    return (thrown($work) instanceof Chime\TimeoutException ? 'cut at ' : 'not cut at ') . round(Chime\now() - $start, 6);
}

$places = [
    'destructor' => function ($work) { new OnDestruct($work); },
    'collector' => function ($work) {
        $garbage = new stdClass();
        $garbage->cycle = [$garbage, new OnDestruct($work)];
        unset($garbage);
        gc_collect_cycles();
    },
    'output handler' => function ($work) {
        ob_start(fn () => $work() ?? '');
        ob_end_flush();
    },
    'finally' => function ($work) { try {} finally { $work(); } },
    'generator in finally' => function ($work) { try {} finally { foreach ((fn () => yield $work())() as $none); } },
];
foreach ($places as $name => $place) {
    $clean_up = function () use (&$inner) {
        usleep(200000);
        $inner = took(fn () => timeout(0.3, fn () => sleep(60)));
    };
    $outer = took(fn () => timeout(0.1, fn () => [$place($clean_up), sleep(60)]));
    echo "$name: inner $inner, outer $outer\n";
}
?>
--EXPECT--
destructor: inner cut at 0.3, outer cut at 0.5
collector: inner cut at 0.3, outer cut at 0.5
output handler: inner cut at 0.3, outer cut at 0.5
finally: inner cut at 0.3, outer cut at 0.5
generator in finally: inner cut at 0.3, outer cut at 0.5
