<?php
// Sends requests to site.inc over many connections at once, and checks every reply.

// Each kind of request: how many of a thousand it makes up, and what it prints.
const KINDS = [
    'plain' => [937, '/^done$/'],
    'tick' => [15, '/^ticked$/'],
    'busy' => [5, '/^timed out$/'],
    'sleep' => [15, '/^timed out$/'],
    'fiber' => [5, '/^left$/'],
    'fake' => [5, '/^timed out$/'],
    'exit' => [5, '/^exited$/'],
    'fatal' => [5, '/^\nFatal error: Cannot (re)?declare class A.*$/'],
    'fatal_callback' => [3, '/^\nFatal error: Cannot (re)?declare class A.*$/'],
    'memory' => [2, '/^\nFatal error: Allowed memory size.*$/'],
    'hang_up' => [3, null],
];

function ensure($holds, $complaint) {
    if ($holds) return;
    fwrite(STDERR, "$complaint\n");
    exit(1);
}

function mixture($count) {
    $deck = [];
    foreach (KINDS as $kind => [$share]) array_push($deck, ...array_fill(0, $share, $kind));
    mt_srand(1);
    for ($i = 0; $i < $count; $i++) {
        $i % count($deck) || shuffle($deck);
        yield $deck[$i % count($deck)];
    }
}

class Http {
    function encode($folder, $site, $query) {
        return "GET /index.php?$query HTTP/1.0\r\nHost: $site\r\nConnection: keep-alive\r\n\r\n";
    }

    // The body, or null if more is to come.
    function decode($bytes, $closed) {
        [$head, $body] = explode("\r\n\r\n", $bytes, 2) + ['', null];
        $whole = preg_match('/^Content-Length: (\d+)/mi', $head, $length) ? strlen($body ?? '') >= $length[1] : $closed;
        return $whole ? $body : null;
    }
}

class FastCgi {
    const BEGIN = 1, PARAMS = 4, STDIN = 5, STDOUT = 6;

    function encode($folder, $site, $query) {
        $record = fn ($type, $content) => pack('CCnnxx', 1, $type, 1, strlen($content)) . $content;
        $params = '';
        foreach (['REQUEST_METHOD' => 'GET', 'QUERY_STRING' => $query, 'DOCUMENT_ROOT' => "$folder/$site",
                  'SCRIPT_FILENAME' => "$folder/$site/index.php"] as $name => $value) {
            $params .= pack('NN', strlen($name) | 1 << 31, strlen($value) | 1 << 31) . $name . $value;
        }
        return $record(self::BEGIN, pack('nx6', 1)) . $record(self::PARAMS, $params) . $record(self::PARAMS, '')
            . $record(self::STDIN, '');
    }

    function decode($bytes, $closed) {
        for ($at = 0, $output = ''; $closed && $at < strlen($bytes); $at += 8 + $size + $padding) {
            ['type' => $type, 'size' => $size, 'padding' => $padding] = unpack('x/Ctype/x2/nsize/Cpadding', $bytes, $at);
            if ($type === self::STDOUT) $output .= substr($bytes, $at + 8, $size);
        }
        return explode("\r\n\r\n", $output, 2)[1] ?? null;
    }
}

class Load {
    public $visits = [];  // by process, thread and site: the counts that its store has given
    public $outputs = []; // by kind and process, for the kinds that are not in KINDS
    private $sent = 0;

    function __construct(private $protocol, private $port, private $folder) {}

    function run(Iterator $kinds, $connections = 64, $query = '') {
        $lanes = array_map(fn () => $this->lane($kinds, $query), range(1, $connections));
        $waiting = array_filter(array_map(fn ($lane) => $lane->current(), $lanes));
        while ($ready = $waiting) {
            ensure(stream_select($ready, $none, $none, 90), 'the server does not answer');
            foreach ($ready as $i => $socket) {
                if (!$waiting[$i] = $lanes[$i]->send(null)) unset($waiting[$i]);
            }
        }
    }

    // Requests that are all in the server at the same time.
    function together($kind, $count) {
        $party = uniqid();
        $this->run(new ArrayIterator(array_fill(0, $count, $kind)), $count, "&party=$party&of=$count");
    }

    function threads() { return array_sum(array_map(count(...), $this->visits)); }

    // Yields its socket whenever it waits.
    private function lane($kinds, $query) {
        for ($socket = null; $kinds->valid();) {
            $kind = $kinds->current();
            $kinds->next();
            $token = getmypid() . '-' . ++$this->sent;
            $site = mt_rand(0, 1) ? 'a' : 'b';
            // A server may close a connection that it had kept alive, and then has not seen the request.
            do {
                $reused = $socket !== null;
                $socket ??= stream_socket_client("tcp://127.0.0.1:$this->port");
                stream_set_read_buffer($socket, 0);
                @fwrite($socket, $this->protocol->encode($this->folder, $site, "kind=$kind&token=$token$query"));
                $bytes = '';
                do {
                    yield $socket;
                    $bytes .= $more = @fread($socket, 65536);
                    $body = $this->protocol->decode($bytes, $more == '');
                } while ($body === null && $more != '' && $kind !== 'hang_up');
                if ($body === null || !preg_match('/^Connection: keep-alive/mi', $bytes)) {
                    fclose($socket);
                    $socket = null;
                }
            } while ($reused && $bytes === '');
            if ($kind === 'stuck') {
                ensure($body === null, "a request outlived its watchdog: $body");
            } elseif ($kind !== 'hang_up') {
                $this->check($kind, $token, $site, $body ?? $bytes);
            }
        }
    }

    private function check($kind, $token, $site, $body) {
        [$line, $output] = explode("\n", $body, 2) + ['', ''];
        [$echoed, $visit, $process, $thread, $root] = json_decode($line) ?? array_fill(0, 5, null);
        if ($echoed !== $token || $root !== $site || !preg_match(KINDS[$kind][1] ?? '//', $output)) {
            ensure(false, "$kind request $token for $site got: $body");
        }
        $seen = &$this->visits[$process][$thread][$site][$visit];
        ensure(!$seen, "thread $thread of process $process lost its values");
        $seen = true;
        if (!isset(KINDS[$kind])) $this->outputs[$kind][$process] = $output;
    }
}
