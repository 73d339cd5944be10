--TEST--
var_dump() shows a timer's kind, state, time left, period and callback
--FILE--
<?php
use function Chime\{after, every, ticker, timer, watchdog};

$clock = Chime\FakeClock::start();
$ticker = every(10, fn () => null);
$timers = [after(1, (new ArrayObject())->count(...), preempt: false), timer(60), ticker(3), watchdog(600)];
$clock->advance(12.5);
var_dump($ticker);
$timers[1]->stop();
array_map(fn ($timer) => print(preg_replace('/\s+/', ' ', print_r($timer, true)) . "\n"), $timers);
?>
--EXPECTF--
object(Chime\Timer)#%d (9) {
  ["kind"]=>
  string(5) "every"
  ["state"]=>
  string(7) "pending"
  ["remaining"]=>
  float(7.5)
  ["period"]=>
  float(10)
  ["missed"]=>
  int(0)
  ["preempt"]=>
  bool(true)
  ["callback"]=>
  string(9) "{closure}"
  ["file"]=>
  string(%d) "%svar_dump.php"
  ["line"]=>
  int(5)
}
Chime\Timer Object ( [kind] => after [state] => fired [preempt] => [callback] => ArrayObject::count ) 
Chime\Timer Object ( [kind] => timer [state] => stopped ) 
Chime\Timer Object ( [kind] => ticker [state] => pending [remaining] => 0 [period] => 3 [missed] => 0 ) 
Chime\Timer Object ( [kind] => watchdog [state] => pending [remaining] => %f ) 
