--TEST--
The client's own exception about a cut command does not reach catch (Exception) in the work
--FILE--
<?php
require __DIR__ . '/clients.inc';

for_each_client(function ($name) {
    $client = new Client($name);
    show('work', cut(function () use ($client) {
        try {
            $client->block(5);
        } catch (Exception $error) {
            echo 'swallowed ', $error::class, "\n";
        }
        echo "went on\n";
    }, 0.1));
});
?>
--EXPECT--
work: "cut"
