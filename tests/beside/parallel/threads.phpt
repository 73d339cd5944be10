--TEST--
Each of ext-parallel's threads has its own timers, deadlines and store
--EXTENSIONS--
parallel
--FILE--
<?php
require __DIR__ . '/../../php/helpers.inc';

(new Chime\ThreadStore())->set('tasks', 100);
$ticker = Chime\every(0.001, counter($ticks));
$task = function () {
    $GLOBALS['ticks'] = 0; // ext-parallel frees what a nested closure captures twice
    $ticker = Chime\every(0.001, function () { $GLOBALS['ticks']++; });
    while ($GLOBALS['ticks'] < 5);
    $ticker->stop();
    Chime\after(3600, 'time');
    try {
        Chime\timeout(0.002, function () { for (;;); });
    } catch (Chime\TimeoutException) {
        return [Chime\thread_id(), (new Chime\ThreadStore())->increment('tasks'), count(Chime\timers())];
    }
};
$runtimes = array_map(fn () => new parallel\Runtime(), range(1, 4));
foreach ([1, 2] as $round) {
    $results = array_map(fn ($future) => $future->value(), array_map(fn ($runtime) => $runtime->run($task), $runtimes));
    show("round $round", count(array_unique(array_column($results, 0))), array_column($results, 1), array_column($results, 2));
}

// A value from a thread's store outlives that thread.
$value = $runtimes[0]->run(function () {
    $store = new Chime\ThreadStore();
    $store->set('rows', [['name' => str_repeat('a', 3)], 'key' . rand(1, 1) => 2]);
    return $store->get('rows');
});
array_map(fn ($runtime) => $runtime->close(), $runtimes);
show('value', $value->value(), (new Chime\ThreadStore())->get('tasks'));

$store = new Chime\ThreadStore();
$store->set('rows', [['name' => str_repeat('b', 3)]]);
$sent = (new parallel\Runtime())->run(function ($rows) { usleep(20000); return json_encode($rows); }, [$store->get('rows')]);
$store->clear();
echo $sent->value(), "\n";
?>
--EXPECT--
round 1: 4 [1,1,1,1] [1,1,1,1]
round 2: 4 [2,2,2,2] [2,2,2,2]
value: {"0":{"name":"aaa"},"key1":2} 100
[{"name":"bbb"}]
