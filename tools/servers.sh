# shellcheck shell=bash
# What the scripts that run servers share, on top of lib.sh. Their servers end with them.

# shellcheck source=tools/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

servers=()

clean_up() {
  # The data is thrown away, so no server needs time to save it.
  [ ${#servers[@]} = 0 ] || { kill -KILL -- "${servers[@]/#/-}" || true; wait; } 2>/dev/null
  rm -rf "$work"
}

# make_work: sets work to a temporary folder. It is not under the home folder, which a server's own user cannot enter.
make_work() {
  work=$(mktemp -d -t chime.XXXXXX)
  trap clean_up EXIT
}

# free_ports COUNT: prints them on one line. It needs use_php.
free_ports() {
  # shellcheck disable=SC2016
  "$php" -n -r '
    while (count($open ??= []) < $argv[1]) {
        echo explode(":", stream_socket_get_name($open[] = stream_socket_server("tcp://127.0.0.1:0"), false))[1], " ";
    }
    $open = null;
    echo "\n";' "$1"
}

# start NAME COMMAND...: the command must become the server, not fork it. Its children share its process group.
start() {
  setsid "${@:2}" >"$work/$1.log" 2>&1 </dev/null &
  servers+=($!)
}

# await NAME PORT
await() {
  local end=$((SECONDS + 120))
  until (: <>"/dev/tcp/127.0.0.1/$2") 2>/dev/null; do
    if [ $SECONDS -ge $end ] || ! kill -0 "${servers[@]}"; then
      tail -n 20 "$work"/*.log >&2
      die "$1 did not start"
    fi
    sleep 0.1
  done
}

# stop SIGNAL: ends the server that was started last, as its operator would, and fails if it does.
stop() {
  kill "-$1" "${servers[-1]}"
  timeout 60 tail --pid="${servers[-1]}" -s 0.1 -f /dev/null && wait "${servers[-1]}" && unset 'servers[-1]'
}

# make_sites: puts the site of tests/sapi into the document roots $work/a and $work/b.
make_sites() {
  local site
  for site in a b; do
    install -D -m 644 "$root/tests/sapi/site.inc" "$work/$site/index.php"
  done
  install -d -m 777 "$work/notes"
  chmod 755 "$work"
}

# check_log NAME PATTERN: one test, that every line of a server's log matches.
check_log() {
  # shellcheck disable=SC2016
  check "$1 logs nothing unexpected" awk -v known="$2" '$0 !~ known && ++odd <= 20; END { exit odd || !NR }' "$work/$1.log"
}
