// What Chime knows about the streams of one thread. Only that thread touches it.
#pragma once

#include <array>

#include "ext/engine/php.hpp"
#include "src/containers/list.hpp"

namespace chime::ext {

// A socket stream. The stream's `ops` point at the copy in here, so finding the channel costs nothing.
struct Channel {
    enum class Op : std::uint8_t { kNone, kRead, kWrite };

    // The last thing that the main code, or a callback, did with it.
    struct Use {
        std::uint64_t sequence = 0;
        const zend_fiber_context* fiber = nullptr;
        Op op = Op::kNone;
    };

    php_stream_ops ops;
    const php_stream_ops* original;
    php_stream* stream;
    bool persistent;

    Use code{};
    Use callback{};
    bool reads_fail = false;   // a reply may be on its way to someone who no longer waits for it
    bool writes_fail = false;  // a write was cut
    bool doubted = false;      // cancelled work used it: it has to be quiet before the next write
    bool torn = false;         // the main code's last write, a non-blocking one, was taken only in part
    bool timed_out_writing = false;
    bool bound = false;     // it listens, or takes datagrams from anyone, so it has no exchange of its own
    zend_off_t hidden = 0;  // buffered bytes that are out of a callback's reach

    bool encrypted = false;
    bool client = false;
    timeval connect_timeout{};
    php_stream_xport_crypt_method_t* deferred_crypto = nullptr;  // set while it connects

    ListLink<Channel> by_use{};
    ListLink<Channel> by_reading{};

    static Channel& of(php_stream* stream) {
        return *reinterpret_cast<Channel*>(const_cast<php_stream_ops*>(stream->ops));
    }
    [[nodiscard]] php_netstream_data_t& socket() const { return *static_cast<php_netstream_data_t*>(stream->abstract); }

    // Calls `body` with the stream as PHP made it, for code that tells sockets apart by the address of their ops.
    template <typename Body>
    void undisguised(Body&& body) {
        stream->ops = original;
        with_cleanup(body, [this] { stream->ops = &ops; });
    }
};

// mysqlnd hides its streams from PHP.
inline bool belongs_to_mysqlnd(const php_stream* stream) { return stream->res == nullptr; }

class Blocked;

struct Streams {
    // A stream that a callback closed while a call was blocked on it. It is freed when that call has returned.
    struct Closed {
        php_stream* stream = nullptr;
        const zend_execute_data* call = nullptr;
        const zend_function* function = nullptr;  // the next call's frame has the same address
    };

    Streams() = default;
    Streams(const Streams&) = delete;
    Streams& operator=(const Streams&) = delete;
    // Gives the sockets that are still open their own ops back.
    ~Streams();

    // Drops what is left of a request whose memory is about to go.
    void end_request();
    void remove(Channel& channel);

    List<Channel, &Channel::by_use> channels;     // the most recently used first
    List<Channel, &Channel::by_reading> reading;  // those of which the main code may have left a reply unread
    Blocked* blocked = nullptr;                   // the call inside which callbacks are running
    std::array<Closed, 2> closed;                 // a call works on two streams at most
};

}  // namespace chime::ext
