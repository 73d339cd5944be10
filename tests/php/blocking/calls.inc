<?php
// Every call that Chime can interrupt, set up so that it blocks until its peer is released.
require_once __DIR__ . '/peer.inc';

/**
 * By name: a function that takes the call's own time limit and returns the peer and the call.
 * Those with no parameter have no limit of their own.
 */
function blocking_calls() {
    $calls = [];
    foreach (['tcp', 'unix', 'tls'] as $transport) {
        $on_socket = fn ($code, $call) => function ($limit) use ($transport, $code, $call) {
            [$peer, $socket] = connected($transport, $code);
            stream_set_timeout($socket, 0, (int) ($limit * 1e6));
            return [$peer, fn () => [$call($socket), stream_get_meta_data($socket)['timed_out']]];
        };
        $calls += [
            "$transport fread" => $on_socket('gate(); fwrite($c, "hello")', fn ($s) => fread($s, 100)),
            "$transport fgets" => $on_socket('fwrite($c, "half"); gate(); fwrite($c, " a line\n")', fn ($s) => rtrim(fgets($s)) === 'half a line'),
            "$transport stream_get_contents" => $on_socket('gate(); fwrite($c, "all"); fclose($c)', stream_get_contents(...)),
            "$transport fwrite" => $on_socket('gate(); while (fread($c, 1 << 20));', fn ($s) => fwrite($s, str_repeat('x', LARGE)) === LARGE),
        ];
    }
    $calls['tls connect'] = function ($limit) {
        $peer = new Peer('$s = listen("tls"); gate(); $c = accept($s)');
        return [$peer, fn () => (bool) $peer->connect($limit)];
    };
    $calls['tls stream_socket_enable_crypto'] = function ($limit) {
        $peer = new Peer('$s = listen("tls"); gate(); $c = accept($s)');
        $peer->address = str_replace('tls:', 'tcp:', $peer->address);
        $socket = $peer->connect($limit);
        return [$peer, fn () => stream_socket_enable_crypto($socket, true, STREAM_CRYPTO_METHOD_TLS_CLIENT)];
    };

    // With a full backlog, the kernel drops the SYN, and the client sends it again after a second.
    $connecting = fn ($call) => function ($limit) use ($call) {
        $peer = new Peer('$s = listen("tcp", 0); gate(); $c = accept($s)');
        $filler = $peer->connect();
        return [$peer, fn () => $filler ? $call($peer, $limit) : null];
    };
    $calls['connect stream_socket_client'] = $connecting(fn ($peer, $limit) => (bool) $peer->connect($limit));
    $calls['connect fsockopen'] = $connecting(fn ($peer, $limit) => [(bool) fsockopen($peer->address, -1, $code, $text, $limit), $code, $text]);

    $calls['wait stream_socket_accept'] = function ($limit) {
        $server = stream_socket_server('tcp://127.0.0.1:0');
        $peer = new Peer(sprintf('echo "\n"; gate(); $c = fsockopen("%s")', stream_socket_get_name($server, false)));
        return [$peer, fn () => [(bool) stream_socket_accept($server, $limit, $name), strtok("$name", ':')]];
    };
    $calls['wait stream_select'] = function ($limit) {
        [$peer, $socket] = connected('tcp', 'gate(); fwrite($c, "hello")');
        return [$peer, function () use ($socket, $limit) {
            $pair = socket_pair();
            [$read, $write, $except] = [['quiet' => $pair[0], 'peer' => $socket], null, [$socket]];
            return [stream_select($read, $write, $except, 0, (int) ($limit * 1e6)), array_keys($read), $write, count($except)];
        }];
    };
    $calls['wait stream_socket_recvfrom'] = function () {
        [$peer, $socket] = connected('tcp', 'gate(); fwrite($c, "hello")');
        return [$peer, fn () => stream_socket_recvfrom($socket, 100)];
    };
    $calls['wait flock'] = function () {
        $peer = new Peer('flock($f = fopen(getenv("SCRATCH"), "r"), LOCK_EX); echo "\n"; gate(); fclose($f)');
        $file = fopen($peer->scratch, 'r');
        return [$peer, fn () => [flock($file, LOCK_EX, $would_block), $would_block]];
    };
    $calls['wait http wrapper'] = function ($limit) {
        $peer = new Peer('serve_http(listen("tcp"))');
        $context = stream_context_create(['http' => ['timeout' => $limit]]);
        return [$peer, fn () => file_get_contents($peer->url() . 'slow-close', context: $context)];
    };

    $calls['pipe fgets'] = function () {
        $peer = new Peer('echo "\nhalf"; gate(); echo " a line\n"');
        return [$peer, fn () => fgets($peer->output())];
    };
    $calls['pipe fwrite'] = function () {
        // The newline of release() would queue behind the data, so this peer waits for its file to be unlocked.
        $peer = new Peer('echo "\n"; gate(); flock($f = fopen(getenv("SCRATCH"), "r"), LOCK_EX); while (fread(STDIN, 1 << 20));');
        flock($file = fopen($peer->scratch, 'r'), LOCK_EX);
        $peer->release();
        $large = str_repeat('x', 1 << 20);
        return [$peer, fn () => fwrite($peer->input(), $large), fn () => flock($file, LOCK_UN)];
    };

    $curl = fn ($call) => function ($limit) use ($call) {
        $peer = new Peer('serve_http(listen("tcp"))');
        $handle = curl_handle($peer->url() . 'slow', [CURLOPT_TIMEOUT_MS => (int) ($limit * 1e3)]);
        return [$peer, fn () => $call($handle, $limit)];
    };
    $calls['curl curl_exec'] = $curl(fn ($handle) => [curl_exec($handle), curl_errno($handle)]);
    $calls['curl curl_multi_select'] = $curl(function ($handle, $limit) {
        curl_multi_add_handle($multi = curl_multi_init(), $handle);
        while (curl_multi_exec($multi, $running) === CURLM_OK && $running) {
            curl_multi_select($multi, $limit);
        }
        return [curl_multi_getcontent($handle), curl_multi_info_read($multi)['result']];
    });
    return $calls;
}

function curl_handle($url, $options = []) {
    curl_setopt_array($handle = curl_init($url), $options + [CURLOPT_RETURNTRANSFER => true, CURLOPT_PROXY => '']);
    return $handle;
}

/** The peer, the call, and what ends the call's wait. */
function prepare($name, $limit = 30) {
    $prepared = blocking_calls()[$name]($limit);
    return $prepared + [2 => $prepared[0]->release(...)];
}

function has_limit($name) {
    return (new ReflectionFunction(blocking_calls()[$name]))->getNumberOfParameters() > 0;
}

/** The call's result and the exact diagnostics, but for port numbers and byte counts. */
function outcome($call) {
    $messages = [];
    set_error_handler(function ($level, $text) use (&$messages) { $messages[] = "$level " . preg_replace('/\d{4,}/', 'N', $text); });
    $result = $call();
    restore_error_handler();
    return json_encode([$result, $messages], JSON_UNESCAPED_SLASHES);
}

const OWN_LIMIT = 0.1;

function outcomes_without_timers($name) {
    [$peer, $call, $release] = prepare($name);
    $release();
    echo outcome($call), "\n";
    if (has_limit($name)) {
        [$peer, $call] = prepare($name, OWN_LIMIT);
        echo outcome($call), "\n";
    }
}

/** Prints a line per call. Only a callback ends the wait, so it must have run during the call. */
function check_calls($prefix) {
    foreach (preg_grep("/^$prefix /", array_keys(blocking_calls())) as $name) {
        [$peer, $call, $release] = prepare($name);
        $ticks = 0;
        $ticker = Chime\every(0.005, function () use (&$ticks, $release) { ++$ticks === 3 && $release(); });
        $start = Chime\now();
        $outcomes = outcome($call) . "\n";
        $report = [$ticks >= 3 && Chime\now() - $start < 10 ? 'callbacks ran' : 'callbacks waited'];
        $ticker->stop();

        if (has_limit($name)) {
            [$peer, $call] = prepare($name, OWN_LIMIT);
            $ticker->reset(0.001);
            $start = Chime\now();
            $outcomes .= outcome($call) . "\n";
            $elapsed = Chime\now() - $start;
            $ticker->stop();
            // PHP and curl round their limits to milliseconds.
            $report[] = $elapsed > OWN_LIMIT - 0.002 && $elapsed < 10 ? 'expired' : "expired after $elapsed s";
        }
        $stock = stock_php(sprintf('require %s; outcomes_without_timers("%s");', var_export(__FILE__, true), $name));
        $report[] = $outcomes === $stock ? 'as in stock' : "\n{$outcomes}but in stock\n$stock";

        [$peer, $call, $release] = prepare($name);
        $report[] = cut($call);
        echo "$name: ", implode(', ', $report), "\n";
    }
}
