--TEST--
Interrupted work ends in TimeoutException, whatever it does with Cancelled
--FILE--
<?php
use Chime\Cancelled;
require __DIR__ . '/timeouts.inc';

limited('catch Exception', function () { try { forever(); } catch (Exception) { echo "caught\n"; } });
limited('catch and return', function () { try { forever(); } catch (Cancelled) { return new OnDestruct(say('result freed')); } });
limited('return in finally', function () { try { forever(); } finally { return 1; } });
limited('rethrow', function () { try { forever(); } catch (Throwable $error) { throw $error; } });
limited('throw in finally', function () { try { forever(); } finally { throw new LogicException(); } });
limited('throw in catch', function () { try { forever(); } catch (Cancelled) { throw new LogicException(); } });
limited('wrap', function () { try { forever(); } catch (Cancelled $error) { throw new LogicException('', 0, $error); } });
limited('throw in destructor', function () { $guard = new OnDestruct(fn () => throw new LogicException()); forever(); });
?>
--EXPECT--
catch Exception: TimeoutException <- Cancelled
result freed
catch and return: TimeoutException <- Cancelled
return in finally: TimeoutException <- Cancelled
rethrow: TimeoutException <- Cancelled
throw in finally: TimeoutException <- LogicException <- Cancelled
throw in catch: TimeoutException <- LogicException <- Cancelled
wrap: TimeoutException <- LogicException <- Cancelled
throw in destructor: TimeoutException <- LogicException <- Cancelled
