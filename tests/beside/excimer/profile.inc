<?php
// Prepended to each test: Excimer interrupts it every millisecond.
final class Profile {
    static $profiler;
}
Profile::$profiler = new ExcimerProfiler();
Profile::$profiler->setPeriod(0.001);
Profile::$profiler->start();
// Excimer's thread may otherwise lock a mutex that the end of the request has destroyed.
register_shutdown_function(function () {
    Profile::$profiler->stop();
    usleep(20000);
});
