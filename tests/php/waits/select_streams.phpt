--TEST--
select() reports a stream with data, with buffered data or at its end, and reads nothing
--FILE--
<?php
use function Chime\{after, select, timer};
require __DIR__ . '/../helpers.inc';

[$near, $far] = socket_pair();
$cases = ['timer' => timer(3600), 'stream' => $near];
show('silent', select($cases, 0.005), select([$near, timer(0.005)]));
after(0.005, fn () => fwrite($far, "one\ntwo\n"), preempt: false);
show('written', select($cases), fgets($near));
show('buffered', select($cases), fgets($near));
show('drained', select($cases, 0));
fclose($far);
show('closed', select($cases), fgets($near));
?>
--EXPECT--
silent: null 1
written: "stream" "one\n"
buffered: "stream" "two\n"
drained: null
closed: "stream" false
