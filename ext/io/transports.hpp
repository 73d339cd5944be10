// Every socket stream gets a Channel when it is made, so that a connection opened before the first timer is covered
// too.
#pragma once

namespace chime::ext {

void wrap_sockets();
void unwrap_sockets();

// Covers the sockets that PHP opened before the script began, such as a standard input that is one.
void adopt_open_sockets();

}  // namespace chime::ext
