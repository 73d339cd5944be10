--TEST--
The collector frees a cycle through a stopped or spent timer's callback, and no pending one
--FILE--
<?php
use function Chime\{after, run};
require __DIR__ . '/../helpers.inc';

class Job {
    public $timer;
    function __construct(public $name, $delay) { $this->timer = after($delay, $this->work(...), preempt: false); }
    function work() { echo "$this->name works\n"; }
    function __destruct() { echo "$this->name freed\n"; }
}
(new Job('stopped', 60))->timer->stop();
gc_collect_cycles();
new Job('pending', 0.01);
gc_collect_cycles();
run();
gc_collect_cycles();
echo "end\n";
?>
--EXPECT--
stopped freed
pending works
pending freed
end
