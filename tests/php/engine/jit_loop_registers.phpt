--TEST--
A traced loop that begins with an instruction that can throw keeps its variables under a ticker
--FILE--
<?php
function method_first($limit, $counter) {
    $sum = 0;
    do {
        $counter->count();
        $sum += 2;
    } while (++$counter[0] < $limit);
    return $sum;
}

function offset_first($limit, $counter) {
    $sum = 0.5;
    do {
        $seen = $counter[0];
        $sum++;
        $counter[0] = $seen + 1;
    } while ($seen + 1 < $limit);
    return $sum;
}

$ticker = Chime\every(0.0002, fn () => null);
var_dump(method_first(200000, new ArrayObject([0])), offset_first(200000, new ArrayObject([0])));
?>
--EXPECT--
int(400000)
float(200000.5)
