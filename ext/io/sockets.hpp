// The ops of a socket stream, which attend to timers while they wait.
#pragma once

#include "ext/thread.hpp"

namespace chime::ext {

// Whether it is one of PHP's own, and has no channel yet. Other extensions may register transports under PHP's names,
// with other data behind the stream.
bool is_php_socket(const php_stream* stream);

// Gives a stream whose ops are `original` a channel. Null, and the stream as it was, when memory has run out.
Channel* adopt_socket(php_stream* stream, const php_stream_ops* original);

}  // namespace chime::ext
