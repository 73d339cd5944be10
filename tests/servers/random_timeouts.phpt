--TEST--
Timeouts at random points in numbered commands never yield a wrong number
--FILE--
<?php
use function Chime\timeout;
require __DIR__ . '/clients.inc';

mt_srand(3);
ini_set('zend.exception_ignore_args', 1); // or a stack trace would keep a client alive
set_error_handler(fn () => true);
for_each_client(function ($name) {
    foreach ([false, true] as $persistent) {
        [$number, $right, $cuts, $client] = [0, 0, 0, null];
        $ask = function () use (&$client, &$number, &$right) {
            $answer = $client->ask(++$number);
            // Zero stands for false, which phpredis returns with a warning.
            $answer === $number ? $right++ : ($answer ? print("$answer for $number\n") : throw new Exception());
        };
        for ($round = 0; $round < 400; $round++) {
            $error = thrown(function () use (&$client, $name, $persistent, $ask) {
                timeout(mt_rand(1, 1500) / 1e6, function () use (&$client, $name, $persistent, $ask) {
                    for ($client ??= new Client($name, $persistent);;) {
                        $ask();
                    }
                });
            });
            $cuts += (int) ($error instanceof Chime\TimeoutException);
            // Half of the time, the next command is that of the next round's work.
            if (!$error instanceof Chime\TimeoutException || (mt_rand(0, 1) && $client && thrown($ask))) {
                // Predis, when cut in the middle of its disconnect(), closes the stream again in its destructor.
                thrown(function () use (&$client) { $client = null; });
            }
        }
        thrown(function () use (&$client) { $client = null; });
        show('cuts and right answers', $cuts > 100, $right > 20);
    }
});
?>
--EXPECT--
cuts and right answers: true true
cuts and right answers: true true
