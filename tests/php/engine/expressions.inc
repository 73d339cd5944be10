<?php
// Expressions with a jump in the middle, so that an interrupt lands where temporaries, ropes and calls are half built.
// Leaks show on a debug build of PHP, which reports them as it exits.

function collect(...$values) {
    return $values;
}

function numbers($text) {
    foreach ([$text . 1, $text . 2] as $item) {
        yield $item => $item ?: 0;
    }
}

function expressions() {
    $text = str_repeat('t', 30);
    $object = (object) ['field' => $text . 'f'];
    $none = null;
    $big = str_repeat('b', 5000);
    return [
        'rope' => fn () => "a{$text}b{$none?->field}c{$object?->field}d{$none?->field}e",
        'arguments' => fn () => collect(new stdClass(), $text ?: 2, $text . 'x', $object ?? 3, last: $none ? 1 : [$text]),
        'temporaries' => fn () => ($text . 'x') . ($text ?: 'c') . ([$text . 'y', $object ?: 1][$none ? 1 : 0]),
        'silence' => fn () => @($text ?: 2) . @($none ? 1 : $undefined),
        'finally' => function () use ($text) {
            foreach ([$text . 1, $text . 2] as $item) {
                try {
                    try {
                        throw new LogicException($item);
                    } finally {
                        $item .= $text ?: 'f';
                    }
                } catch (LogicException) {
                    return $item . 'r';
                } finally {
                    $item = $text ?: 'f';
                }
            }
        },
        'objects' => fn () => match ($text . 'm') {
            $text ?: 1 => null,
            default => new ArrayObject([$text . 'k' => $object ?: 1, ...($text ? [$text . 'v'] : [])]),
        },
        'generator' => fn () => [...numbers($text ?: '')],
        'internal calls' => fn () => md5($big) . strrev(md5($big)),
    ];
}

/** Lets a callback end a child in each expression, many times, and prints the exit statuses that came up. */
function end_each_expression($callback) {
    foreach (expressions() as $name => $evaluate) {
        $statuses = [];
        for ($i = 0; $i < 12; $i++) {
            $statuses[] = child_status(function () use ($evaluate, $callback, $i) {
                Chime\after(0.0005 + $i * 0.00007, $callback);
                while (true) {
                    $result = $evaluate();
                }
            });
        }
        echo "$name: ", implode(', ', array_unique($statuses)), "\n";
    }
}
