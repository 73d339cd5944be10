<?php
// A loop whose variables the function JIT keeps in registers, where an interrupt loses them.
return function (int $limit) {
    for ($count = $twice = $i = 0; $i < $limit; $i++) {
        $count++;
        $twice += 2;
    }
    return [$count, $twice];
};
