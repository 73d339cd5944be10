--TEST--
A fiber that is destroyed inside critical() does not block callbacks for good
--FILE--
<?php
use function Chime\critical;
require __DIR__ . '/../helpers.inc';

$fiber = new Fiber(fn () => thrown(fn () => critical(Fiber::suspend(...))));
$fiber->start();
unset($fiber);
interrupted_by(say('callback'));
?>
--EXPECT--
callback
