<?php
// The clients of the servers that tools/test-servers starts, behind one interface.
require __DIR__ . '/../php/blocking/peer.inc';
require '/usr/share/php/Predis/autoload.php';

// Debian's libraries predate PHP 8.4.
error_reporting(E_ALL & ~E_DEPRECATED);

const CLIENTS = ['PDO', 'PDO prepared', 'mysqli', 'phpredis', 'Predis'];

final class Client {
    public $native;

    function __construct(private $name, $persistent = false) {
        [$mysql, $redis] = [(int) getenv('MYSQL_PORT'), (int) getenv('REDIS_PORT')];
        $this->native = match ($name) {
            'PDO', 'PDO prepared' => new PDO("mysql:host=127.0.0.1;port=$mysql;dbname=test", 'root', '', [
                PDO::ATTR_PERSISTENT => $persistent ? $name : false,
                PDO::ATTR_EMULATE_PREPARES => $name === 'PDO',
            ]),
            'mysqli' => new mysqli(($persistent ? 'p:' : '') . '127.0.0.1', 'root', '', 'test', $mysql),
            'phpredis' => new Redis(['host' => '127.0.0.1', 'port' => $redis, 'persistent' => $persistent]),
            'Predis' => new Predis\Client(['port' => $redis, 'persistent' => $persistent]),
        };
    }

    /** The server's echo of the number. */
    function ask($number) {
        return (int) match ($this->name) {
            'phpredis', 'Predis' => $this->native->echo("$number"),
            default => $this->select("$number"),
        };
    }

    /** Blocks for the time, and then gets a reply that ask() never does. */
    function block($seconds) {
        return match ($this->name) {
            'phpredis', 'Predis' => $this->native->blpop(['an empty list'], $seconds),
            default => $this->select("SLEEP($seconds) - 1"),
        };
    }

    /** The server's name for this connection. */
    function id() {
        return match ($this->name) {
            'phpredis' => $this->native->rawCommand('CLIENT', 'ID'),
            'Predis' => $this->native->executeRaw(['CLIENT', 'ID']),
            default => $this->select('CONNECTION_ID()'),
        };
    }

    function select($expression) {
        $result = $this->native->query("SELECT $expression");
        return $this->name === 'mysqli' ? $result->fetch_column() : $result->fetchColumn();
    }

    /** "right", "loud" for an exception or a warning with no answer, or else what went wrong. */
    function verdict($number) {
        try {
            [$answer, $warnings] = with_warnings(fn () => $this->ask($number));
        } catch (Exception | Error) {
            return 'loud';
        }
        return $answer === $number ? 'right' : ($answer === 0 && $warnings ? 'loud' : "$answer for $number");
    }

    /** Whether the next commands get their own replies or fail loudly. */
    function is_safe() {
        return array_diff(array_map($this->verdict(...), [101, 102, 103]), ['right', 'loud']) ?: true;
    }
}

/** Prints the output for the first client, and that for another only where it differs. */
function for_each_client($check, $names = CLIENTS) {
    foreach ($names as $name) {
        ob_start();
        $check($name);
        $output = ob_get_clean();
        echo isset($first) ? ($output === $first ? '' : "but with $name:\n$output") : $first = $output;
    }
}

/** Starts an example in this PHP with Chime, and returns its output. */
function example($name, $argument) {
    $command = [PHP_BINARY, '-n', '-d', 'extension=' . chime_module(), '-d', 'error_reporting=' . error_reporting()];
    return popen(implode(' ', array_map('escapeshellarg', [...$command, __DIR__ . "/../../examples/$name.php", $argument])), 'r');
}
