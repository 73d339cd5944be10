// Socket streams. Every one gets a Channel when it is made, so that a connection opened before the first timer is
// covered too.
#pragma once

#include "ext/thread.hpp"

namespace chime::ext {

void wrap_sockets();
void unwrap_sockets();

// Covers the sockets that PHP opened before the script began, such as a standard input that is one.
void adopt_open_sockets();

// Gives a stream whose ops are `original` a channel. Null, and the stream as it was, when memory has run out.
Channel* adopt_socket(php_stream* stream, const php_stream_ops* original);

}  // namespace chime::ext
