--TEST--
stream_select() keeps its timeout when the system refuses Chime's poll
--EXTENSIONS--
posix
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

Chime\after(3600, 'time');
$pair = socket_pair();
// poll() takes no more entries than the process may have descriptors; select() does not count repeats.
$read = array_fill(0, 100, $pair[0]);
posix_setrlimit(POSIX_RLIMIT_NOFILE, 64, 64);
$began = Chime\now();
show('ready', stream_select($read, $none, $none, 0, 50000));
at_least(0.05, Chime\now() - $began);
?>
--EXPECT--
ready: 0
at least 0.05
