--TEST--
A cancellation lands in loops that spend nearly all their time where it cannot
--FILE--
<?php
use Chime\TimeoutException;
use function Chime\{now, timeout};
require __DIR__ . '/timeouts.inc';

function same($x) { return $x; }
function guarded($big) { try { return 1; } finally { md5($big); } }
function hashes($big) { for (;;) yield md5($big); }
function fibonacci($n) { return $n < 2 ? $n : fibonacci($n - 1) + fibonacci($n - 2); }

$loops = [
    'empty loop' => function ($big, $none, $same, $json) { for (;;); },
    'slow call' => function ($big, $none, $same, $json) { while (true) { $x = md5($big); } },
    'slow argument' => function ($big, $none, $same, $json) { while (true) { same(md5($big), crc32($big)); } },
    'jump into an expression' => function ($big, $none, $same, $json) { while (true) { $x = ($big . $big) . ($none ?: $big); } },
    'jump into a rope' => function ($big, $none, $same, $json) { while (true) { $x = "a{$same($big ^ $big)}b{$none?->x}c"; } },
    'jump into arguments' => function ($big, $none, $same, $json) { while (true) { same($big ^ $big, $none ?: 1); } },
    'jump into an array' => function ($big, $none, $same, $json) { while (true) { $x = [$big ^ $big, $none ?: 1]; } },
    'jump to a comparison' => function ($big, $none, $same, $json) { while (($big ^ $big) !== ($none ?: 1)); },
    'jump to a return' => function ($big, $none, $same, $json) { while (true) { (fn () => $big ^ $big ?: 1)(); } },
    'silence' => function ($big, $none, $same, $json) { while (true) { @($big ^ $big ?: 1); } },
    'switch' => function ($big, $none, $same, $json) { while (true) { switch ($big ^ $big) { case $none: case $same: break; } } },
    'finally' => function ($big, $none, $same, $json) { while (true) { try {} finally { $x = md5($big); } } },
    'finally in a function' => function ($big, $none, $same, $json) { while (true) { guarded($big); } },
    'throwing function' => function ($big, $none, $same, $json) { while (true) { try { json_decode($json, flags: JSON_THROW_ON_ERROR); } catch (JsonException) {} } },
    'throw' => function ($big, $none, $same, $json) { while (true) { try { throw new Exception($big ^ $big); } catch (Exception) {} } },
    'frameless call' => function ($big, $none, $same, $json) { while (true) { $x = str_replace('x', 'yy', $big); } },
    'destructor' => function ($big, $none, $same, $json) { while (true) { new OnDestruct(fn () => md5($big)); } },
    'internal callback' => function ($big, $none, $same, $json) { while (true) { array_map('md5', [$big, $big]); } },
    'generator' => function ($big, $none, $same, $json) { foreach (hashes($big) as $x); },
    'recursion' => function ($big, $none, $same, $json) { fibonacci(100); },
];
$big = str_repeat('x', 1 << 18);
$json = "[\"$big\"";
// The grace never ends, so it cannot come to the rescue. The JIT traces a loop only after some dozens of calls.
foreach ($loops as $name => $loop) {
    $start = now();
    for ($i = 0; $i < 50; $i++) {
        $error = thrown(fn () => timeout(0.001, fn () => $loop($big, null, same(...), $json), INF));
        $error instanceof TimeoutException || print("$name: $error\n");
    }
    now() - $start < 20 || print("$name starved\n");
}
show('loops', count($loops));
?>
--EXPECT--
loops: 20
