<?php
// The other end of a blocking call: a PHP process without Chime, which the test releases step by step.
require_once __DIR__ . '/../helpers.inc';

// More than any socket or pipe buffers.
const LARGE = 16 << 20;

final class Peer {
    private $process;
    private $pipes;
    /** The first line that the code prints, usually from listen(). */
    public $address;
    /** A file that the code finds in the variable SCRATCH, and that goes with the peer. */
    public $scratch;

    function __construct($code) {
        $code = sprintf('require %s; %s; while (true) gate();', var_export(__FILE__, true), $code);
        $this->scratch = tempnam(sys_get_temp_dir(), 'chime');
        $this->process = proc_open(
            [PHP_BINARY, '-n', '-r', $code], [['pipe', 'r'], ['pipe', 'w']], $this->pipes, null, ['SCRATCH' => $this->scratch] + getenv(),
        );
        $this->address = $this->line();
    }

    function __destruct() {
        proc_terminate($this->process, 9);
        proc_close($this->process);
        unlink($this->scratch);
    }

    /** Lets the code pass its next gate(). */
    function release() { fwrite($this->pipes[0], "\n"); }

    function line() { return rtrim(fgets($this->pipes[1])); }

    function input() { return $this->pipes[0]; }

    function output() { return $this->pipes[1]; }

    function connect($seconds = 30, $flags = 0) {
        $context = stream_context_create(['ssl' => ['verify_peer' => false, 'verify_peer_name' => false]]);
        return stream_socket_client($this->address, timeout: $seconds, flags: STREAM_CLIENT_CONNECT | $flags, context: $context);
    }

    function url() { return str_replace('tcp:', 'http:', $this->address) . '/'; }
}

/** A peer whose code has the accepted connection in $c, and the test's end of it. */
function connected($transport, $code) {
    $peer = new Peer("\$c = accept(listen('$transport')); $code");
    return [$peer, $peer->connect()];
}

/** A peer that answers each line with the same line, and waits at a gate first if the line begins with "slow". */
function echo_peer($transport) {
    return new Peer("for (\$s = listen('$transport');;) echo_lines(accept(\$s))");
}

/** TLS is left out where PHP lacks it; tls.phpt reports that as a skip. */
function for_each_transport($check) {
    $outputs = [];
    foreach (['tcp', 'unix', ...extension_loaded('openssl') ? ['tls'] : []] as $transport) {
        ob_start();
        $check($transport);
        $outputs[$transport] = ob_get_clean();
    }
    echo $outputs['tcp'];
    foreach (array_diff($outputs, [$outputs['tcp']]) as $transport => $output) {
        echo "but over $transport:\n$output";
    }
}

/** The call's result and the levels of the diagnostics that it raised. */
function with_warnings($call) {
    $levels = [];
    set_error_handler(function ($level) use (&$levels) { $levels[] = $level === E_WARNING ? 'warning' : "level $level"; });
    try {
        return [$call(), array_values(array_unique($levels))];
    } finally {
        restore_error_handler();
    }
}

/** Says whether a timeout ends the work on time, which is well before a peer gives up. */
function cut($work, $seconds = 0.05) {
    $start = hrtime(true);
    $error = thrown(fn () => Chime\timeout($seconds, $work));
    $elapsed = (hrtime(true) - $start) / 1e9;
    return $error instanceof Chime\TimeoutException && $elapsed >= $seconds && $elapsed < 10 ? 'cut' : "after $elapsed s: $error";
}

// The rest is for a peer's code.

/** Waits for release(). A peer that is never released ends, so that a broken test fails and does not hang. */
function gate() {
    [$read, $none] = [[STDIN], null];
    stream_select($read, $none, $none, 15) && fgets(STDIN) || exit;
}

function listen($transport, $backlog = 32) {
    $options = ['socket' => ['backlog' => $backlog, 'tcp_nodelay' => true]];
    if ($transport === 'tls') {
        $key = openssl_pkey_new(['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1']);
        openssl_x509_export(openssl_csr_sign(openssl_csr_new(['commonName' => 'localhost'], $key), null, $key, 1), $certificate);
        openssl_pkey_export($key, $private);
        file_put_contents(getenv('SCRATCH'), $certificate . $private);
        $options['ssl'] = ['local_cert' => getenv('SCRATCH')];
    }
    $name = '127.0.0.1:0';
    if ($transport === 'unix') {
        unlink($name = getenv('SCRATCH'));
    }
    $server = stream_socket_server("$transport://$name", context: stream_context_create($options));
    echo "$transport://", stream_socket_get_name($server, false), "\n";
    return $server;
}

function accept($server) {
    return stream_socket_accept($server, 15) ?: exit;
}

function echo_lines($connection) {
    while ($line = @fgets($connection)) {
        str_starts_with($line, 'slow') && gate();
        @fwrite($connection, $line);
    }
}

/** Words in the path say what to do: "slow" waits at a gate, "port" answers with the client's, "close" hangs up. */
function serve_http($server) {
    while ($connection = accept($server)) {
        while ($request = fgets($connection)) {
            while (trim(fgets($connection))) {
            }
            str_contains($request, '/slow') && gate();
            $body = str_contains($request, 'port') ? stream_socket_get_name($connection, true) : 'hello';
            @fwrite($connection, "HTTP/1.1 200 OK\r\nContent-Length: " . strlen($body) . "\r\n\r\n$body");
            if (str_contains($request, 'close')) {
                break;
            }
        }
        fclose($connection);
    }
}
