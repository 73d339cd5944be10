--TEST--
Stored strings and arrays behave as ordinary values wherever PHP edits, keeps or frees one
--FILE--
<?php
require __DIR__ . '/store.inc';

// Each use runs on an ordinary value, on a stored one, and on one that only the script still holds.
function compare($value, $uses) {
    global $store;
    foreach ($uses as $i => $use) {
        $expected = $use(fn () => fresh($value));
        $store->set('k', $value);
        $use(fn () => $store->get('k')) === $expected || print("use $i differs\n");
        $store->get('k') === $value || print("use $i changed the store\n");
        $orphan = function () use ($store, $value) {
            $store->set('k', $value);
            try { return $store->get('k'); } finally { $store->delete('k'); }
        };
        for ($round = 0; $round < 3; $round++) {
            $use($orphan) === $expected || print("use $i differs once deleted\n");
        }
    }
    echo count($uses), " uses\n";
}

compare('/(?<word>b+)/', [
    fn ($get) => $get() . 'x' . $get(),
    function ($get) { $s = $get(); $s .= 'x'; $s .= $s; return $s; },
    function ($get) { $s = $get(); $s[0] = 'x'; $s[40] = 'y'; return $s; },
    fn ($get) => [preg_match($get(), 'abb', $m), $m, preg_replace('/z/u', '', $get())],
    fn ($get) => [strtolower($get()), trim($get()), str_replace('z', '', $get()), implode([$get()]), "{$get()}"],
    fn ($get) => [[$get() => 1], array_flip([$get()]), (array) (object) [$get() => 1]],
    function ($get) { ini_set('user_agent', $get()); $old = ini_set('user_agent', ''); return $old; },
    function ($get) { ${$get()} = 1; return compact($get()); },
    function ($get) { defined($get()) || define($get(), $get()); return constant($get()); },
    fn ($get) => (new Exception($get()))->getMessage(),
]);
compare('az', [function ($get) { $s = $get(); @$s++; return $s; }]);
compare(['b' => [3, 1, 2], 'a' => ['x' => 'one', 7 => 'two'], 5 => 'five', 'c' => ['p', 'q', 'p']], [
    function ($get) { $a = $get(); $a['b'][] = 4; $a['a']['x'] .= '!'; unset($a[5]); $a[] = 1; return $a; },
    function ($get) { $a = $get(); sort($a['b']); ksort($a); usort($a['c'], 'strcmp'); return $a; },
    function ($get) { $a = $get(); return [array_splice($a['b'], 1, 1, ['n']), array_shift($a), array_pop($a), $a]; },
    function ($get) { $a = $get(); array_multisort($a['b'], $a['c']); array_unshift($a, 0); return $a; },
    function ($get) { $a = $get(); return [next($a), key($a), end($a['b']), key($get())]; },
    function ($get) { $a = $get(); foreach ($a['b'] as &$n) { $n++; } unset($n); return $a; },
    function ($get) { $a = $get(); array_walk_recursive($a, function (&$leaf) { $leaf .= '!'; }); return $a; },
    function ($get) { $a = $get(); extract($a, EXTR_REFS); $b[] = 1; return fresh($b); },
    fn ($get) => [array_merge($get(), ['z']), array_replace($get(), ['a' => 1]), $get() + ['z' => 1], [...$get()]],
    fn ($get) => [array_merge_recursive($get(), $get()), array_replace_recursive($get(), ['b' => [9]])],
    fn ($get) => [array_unique($get()['c'], SORT_REGULAR), array_intersect($get()['c'], ['p']), array_values($get()['b'])],
    fn ($get) => [array_udiff($get()['b'], [1], fn ($a, $b) => $a <=> $b), array_is_list($get()['b']), count($get(), 1)],
    fn ($get) => [json_encode($get()), var_export($get(), true), print_r($get(), true), http_build_query($get())],
    function ($get) { $o = (object) $get()['a']; $o->x .= '!'; $o->y = 1; return (array) $o; },
    function ($get) { $o = (object) array_diff_key($get(), [5 => 0]); $o->b[] = 1; return get_object_vars($o); },
    function ($get) { $o = new ArrayObject($get()); $o['n'] = 1; $o->ksort(); return iterator_to_array($o); },
    function ($get) { $o = new stdClass(); $o->self = $o; $o->a = $a = $get(); unset($o); gc_collect_cycles(); return $a; },
    fn ($get) => iterator_to_array((function () use ($get) { yield from $get(); })()),
]);
compare(['x' => 'one', 'y' => ['two']], [
    function ($get) { $o = (object) $get(); $o->x .= '!'; $o->y[] = 1; unset($o->y); return (array) $o; },
    function ($get) { $o = (object) $get(); foreach ($o as &$v) { $v = 1; } unset($v); return (array) $o; },
    function ($get) { $o = (object) $get(); foreach ($o as $k => $v) { $o->$k = 1; } return (array) clone $o; },
    function ($get) { $o = (object) $get(); $o->self = $o; $y = $o->y; unset($o); gc_collect_cycles(); return $y; },
    function ($get) { $o = @new ArrayObject((object) $get()); $o['x'] = 1; $o->ksort(); return $o->getArrayCopy(); },
    function ($get) { $o = (object) $get(); array_walk($o, function (&$v) { $v = 1; }); return (array) $o; },
    function ($get) { $o = (object) $get(); array_walk_recursive($o, function (&$v) { $v = 1; }); return (array) $o; },
    fn ($get) => (fn (...$named) => $named)(...$get()),
]);
?>
--EXPECT--
10 uses
1 uses
18 uses
8 uses
