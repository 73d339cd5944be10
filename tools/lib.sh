# shellcheck shell=bash
# What the scripts in this folder share: paths, progress lines and Debian's packages.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${CHIME_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/chime}
# Build products stay outside the checkout, and two checkouts never share them.
build=${CHIME_BUILD:-$cache/build/checkout-$(cksum <<<"$root" | cut -d ' ' -f 1)}
jobs=$(nproc)
export root cache build jobs
mkdir -p "$cache" "$build"

# Progress goes to stderr, because a script's stdout is its result.
say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# Ends a script whose job cannot be done on this machine. tools/test reports the status as a skip.
unavailable() {
  printf 'skipped: %s\n' "$*" >&2
  exit 77
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# logged LOG COMMAND...: runs a noisy command, with a dot for every 20 lines and the log's end on failure.
logged() {
  local log=$1
  shift
  if "$@" 2>&1 | tee "$log" | awk 'NR % 20 == 0 { printf "."; fflush() } END { if (NR >= 20) print "" }' >&2; then
    return 0
  fi
  tail -n 40 "$log" >&2
  die "$1 failed; its output is in $log"
}

# need PACKAGE...: installs the Debian packages that are missing.
need() {
  local package missing=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "Installing ${missing[*]}"
  logged "$cache/apt.log" as_root apt-get update
  (
    # Debian starts a service as it installs it, unless this policy forbids that.
    policy=/usr/sbin/policy-rc.d
    if [ ! -e $policy ]; then
      trap 'as_root rm -f $policy' EXIT
      printf '#!/bin/sh\nexit 101\n' | as_root install /dev/stdin $policy
    fi
    logged "$cache/apt.log" as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y --no-install-recommends "${missing[@]}"
  ) || exit
}

# from_conda FOLDER PACKAGE: prints that folder of the cache, and installs conda-forge's package there first if need be.
from_conda() {
  local prefix=$cache/$1
  if [ ! -e "$prefix/ready" ]; then
    command -v micromamba >/dev/null || unavailable "$2 comes from conda-forge, which needs micromamba"
    say "Installing $2 from conda-forge"
    rm -rf "$prefix"
    logged "$cache/conda.log" micromamba create -y -p "$prefix" -c conda-forge "$2"
    touch "$prefix/ready"
  fi
  echo "$prefix"
}

# debian_source SUITE PACKAGE: prints the folder that holds the package's upstream source.
# The source list is a private one, so apt's own configuration stays as it is.
debian_source() {
  local suite=$1 package=$2
  local source=$cache/source/$package-$suite apt=$cache/apt/$suite mirror
  if [ ! -d "$source" ]; then
    need debian-archive-keyring xz-utils
    say "Fetching the source of $package from Debian $suite"
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Component: main' |
      grep -E '/debian/?$' | sed -n 1p) || die "apt knows no Debian mirror"
    rm -rf "$apt/download" "$source.part"
    mkdir -p "$apt/lists/partial" "$apt/none" "$apt/download" "$source.part"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$apt/sources.list"
    local get=(apt-get -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/none"
      -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o APT::Sandbox::User=root)
    logged "$apt/log" "${get[@]}" update
    (cd "$apt/download" && logged "$apt/log" "${get[@]}" source --only-source --download-only "$package") || exit 1
    tar -xf "$(find "$apt/download" -name '*.orig.tar.*' ! -name '*.asc')" -C "$source.part" || exit 1
    mv "$source.part" "$source"
  fi
  find "$source" -mindepth 1 -maxdepth 1 -type d | sort -V | tail -n 1
}

# use_php FLAVOR|PHP_CONFIG: sets php_config, php (the binary), and php_name (a folder name for what is built for it).
use_php() {
  if [[ $1 == */* || $1 == php-config* ]]; then
    php_config=$(command -v "$1") || die "$1 is not a php-config program"
    php_config=$(realpath --no-symlinks "$php_config")
    php_name=own-$(cksum <<<"$php_config" | cut -d ' ' -f 1)
  else
    php_config=$("$root/tools/get-php" "$1") || exit
    php_name=$1
  fi
  php=$("$php_config" --php-binary)
  export php_config php php_name
}

# php_flags: prints the preprocessor flags for use_php's PHP. Its headers count as system headers, so that their
# warnings are not ours, and they do not record ZEND_RC_DEBUG themselves.
php_flags() {
  local defines=
  [[ $(nm -D "$php") != *zend_rc_debug* ]] || defines=-DZEND_RC_DEBUG=1
  echo "$defines $("$php_config" --includes | sed -E 's/(^| )-I/\1-isystem/g')"
}

# php_sanitizer: prints the compiler flags that code loaded into use_php's PHP needs.
php_sanitizer() {
  if [[ $("$php_config" --configure-options) == *--enable-address-sanitizer* ]]; then
    echo -fsanitize=address -fno-omit-frame-pointer
  fi
}

# sanitize_php: prepares the environment, if use_php's PHP has ASan. ASan sees into PHP's heap only when that is
# malloc; the tracking keeps memory_limit and the sweep after a request.
sanitize_php() {
  [ -z "$(php_sanitizer)" ] ||
    export USE_ZEND_ALLOC=0 USE_TRACKED_ALLOC=1 LSAN_OPTIONS="suppressions='$root/tests/lsan.supp':print_suppressions=0"
}

# check NAME COMMAND...: one test, which passes if the command succeeds within five minutes. summarize ends the run.
checks_passed=0 checks_failed=0
check() {
  if timeout 300 "${@:2}"; then
    echo "PASS $1"
    checks_passed=$((checks_passed + 1))
  else
    echo "FAIL $1"
    checks_failed=$((checks_failed + 1))
  fi
}

summarize() {
  echo "$checks_passed passed, $checks_failed failed, 0 skipped"
  [ "$checks_failed" = 0 ]
}

# count_googletest STATUS LOG...: ends a run of GoogleTest programs. A case that began and never ended has crashed.
count_googletest() {
  awk -v status="$1" '
    /^\[ RUN /               { started++ }
    /^\[ +OK \]/             { passed++ }
    /^\[  SKIPPED \].* ms\)/ { skipped++ }
    END {
      failed = started - passed - skipped
      printf "%d passed, %d failed, %d skipped\n", passed, (status && !failed) ? 1 : failed, skipped
      exit status || !passed
    }' "${@:2}"
}
