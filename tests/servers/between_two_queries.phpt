--TEST--
A timeout between two commands leaves the connection usable, and a rollback in catch succeeds
--FILE--
<?php
use function Chime\{timeout, critical};
require __DIR__ . '/clients.inc';

for_each_client(function ($name) {
    $client = new Client($name);
    $id = $client->id();
    show('work', cut(fn () => critical(fn () => $client->ask(1)) && spin(20), 0.1));
    show('same connection', $client->verdict(2), $client->id() === $id);
});

for_each_client(function ($name) {
    $client = new Client($name);
    $db = $client->native;
    $db->query('CREATE TEMPORARY TABLE orders (id INT) ENGINE = InnoDB');
    $rows = fn () => (int) $client->select('COUNT(*) FROM orders');
    $insert = fn () => critical(function () use ($db, $name) {
        $name === 'mysqli' ? $db->begin_transaction() : $db->beginTransaction();
        $db->query('INSERT INTO orders VALUES (1)');
    });

    show('work', cut(function () use ($db, $insert, $rows) {
        try {
            $insert();
            spin(20);
        } catch (Chime\Cancelled) {
            show('inside', $rows(), $db->rollback(), $rows());
        }
    }, 0.1));
    try {
        timeout(0.1, fn () => [$insert(), sleep(20)]);
    } catch (Chime\TimeoutException) {
        show('outside', $rows(), $db->rollback(), $rows());
    }
}, ['PDO', 'PDO prepared', 'mysqli']);
?>
--EXPECT--
work: "cut"
same connection: "right" true
inside: 1 true 0
work: "cut"
outside: 1 true 0
