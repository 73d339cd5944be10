// Setting a connection up: bind, connect, accept and the TLS handshake. Each answers as a stream's set_option does.
#pragma once

#include "ext/io/channel.hpp"

namespace chime::ext {

int bind(Channel& channel, php_stream_xport_param& call);
int connect(Channel& channel, php_stream_xport_param& call);
int accept(Channel& server, php_stream_xport_param& call);
int set_up_crypto(Channel& channel, php_stream_xport_crypto_param& call);

// One try of a blocking socket's op, which leaves EWOULDBLOCK behind if it has to be repeated.
template <typename Attempt>
ssize_t without_blocking(Channel& channel, Attempt attempt) {
    const auto set_blocking = [&](int blocking) {
        const int error = errno;
        channel.original->set_option(channel.stream, PHP_STREAM_OPTION_BLOCKING, blocking, nullptr);
        errno = error;
    };
    set_blocking(0);
    errno = 0;
    volatile ssize_t result = 0;
    with_cleanup([&] { result = attempt(); }, [&] { set_blocking(1); });
    return result;
}

}  // namespace chime::ext
