--TEST--
100,000 timeouts at random points leave memory flat
--FILE--
<?php
use Chime\TimeoutException;
use function Chime\timeout;
require __DIR__ . '/timeouts.inc';

function join_all(...$parts) { return implode('-', $parts); }
function parts($text) { try { yield "$text."; yield new ArrayObject([$text]); } finally { $text .= '!'; } }
function churn($text, $none) {
    for (;;) {
        $x = "a{$text}b{$none?->x}c" . ($none ?: $text . 'd');
        $x = join_all($x . 'e', $none ?? md5($x), last: @($undefined ?: $x . 'f'));
        foreach (parts($x) as $part) $x = [$part, match (true) { is_string($part) => $part . 'g', default => [$x] }];
        $x = array_map(fn ($part) => [$part, $none ?: new stdClass()], $x);
    }
}
function cancel($count) {
    for ($cancelled = 0; $count-- > 0;) {
        try {
            timeout(mt_rand(1, 30) / 1e6, fn () => churn(str_repeat('x', 20), null));
        } catch (TimeoutException) {
            $cancelled++;
        }
    }
    gc_collect_cycles();
    return $cancelled;
}
mt_srand(1);
cancel(1000);
$before = memory_get_usage();
$cancelled = cancel(100000);
$grown = memory_get_usage() - $before;
show('cancelled', $cancelled);
echo $grown < 4096 ? "flat\n" : "grew by $grown bytes\n";
?>
--EXPECT--
cancelled: 100000
flat
