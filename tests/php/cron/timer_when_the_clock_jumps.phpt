--TEST--
When the wall clock jumps a day, a minutely job catches up once and other timers notice nothing
--SKIPIF--
<?php
require __DIR__ . '/../helpers.inc';
skip_unless(glob('/usr/lib/*/faketime/libfaketimeMT.so.1') && chime_module(), 'needs libfaketime');
skip_unless(getenv('USE_ZEND_ALLOC') !== '0', 'ASan has to be the first library');
?>
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

// PHP loads an extension's libraries so that they bypass what is preloaded.
preg_match('~/.*/lib(std)?c\+\+\.so.*~', file_get_contents('/proc/self/maps'), $cxx_library);
echo chime_php('
    $runs = 0;
    $job = Chime\cron("* * * * *", function () use (&$runs) { $runs++; }, preempt: false);
    $other = Chime\after(3600, fn () => print("the wall clock moved an ordinary timer\n"), preempt: false);
    foreach (["2030-01-02 00:00:10", "2030-01-02 00:00:05", "2020-01-01 00:00:30"] as $time) {
        putenv("FAKETIME=$time");
        Chime\sleep(1.1);
        echo "$runs run, ", $job->missed(), " missed, next in ", $job->remaining(), "\n";
    }', [], [
    'LD_PRELOAD' => glob('/usr/lib/*/faketime/libfaketimeMT.so.1')[0] . " $cxx_library[0]",
    'FAKETIME' => '2030-01-01 00:00:10',
    'FAKETIME_NO_CACHE' => '1',
    'FAKETIME_DONT_FAKE_MONOTONIC' => '1',
]);
?>
--EXPECT--
1 run, 1439 missed, next in 50
1 run, 1439 missed, next in 55
1 run, 1439 missed, next in 30
