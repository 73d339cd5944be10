// Chime only waits. PHP's own function then gives the answer, with no time to wait.
#include "ext/io/stream_select.hpp"

#include <cstring>

#include "ext/engine/override.hpp"
#include "ext/io/blocked.hpp"

namespace chime::ext {
namespace {

zif_handler original = nullptr;

class Select {
public:
    explicit Select(zend_execute_data* call) : call_(call) {}

    // When it times out. Zero if there is no wait, or if the arguments are for PHP to refuse.
    [[nodiscard]] Nanos until() const {
        const std::uint32_t count = ZEND_CALL_NUM_ARGS(call_);
        zend_long seconds = 0;
        zend_long micros = 0;
        bool forever = true;
        bool no_micros = true;
        if (count < 4 || count > 5 || !coerce(4, seconds, forever) || (count == 5 && !coerce(5, micros, no_micros))) {
            return 0;
        }
        if (forever) return micros == 0 ? kNever : 0;
        if (seconds < 0 || micros < 0 || (seconds == 0 && micros == 0)) return 0;
        return later(platform::monotonic_now(),
                     from_seconds(static_cast<double>(seconds) + static_cast<double>(micros) / 1e6));
    }

    // Callbacks may change the arrays or close their streams, so each step starts afresh. Empty if PHP can answer now.
    std::span<pollfd> descriptors() {
        std::size_t count = 0;
        std::uint32_t argument = 0;
        for (const int events : {POLLIN, POLLOUT, platform::kPollUrgent}) {
            zval* streams = ZEND_CALL_ARG(call_, ++argument);
            ZVAL_DEREF(streams);
            if (Z_TYPE_P(streams) == IS_NULL) continue;
            if (Z_TYPE_P(streams) != IS_ARRAY) return {};
            // A user stream's stream_cast() may do the same.
            zval held;
            ZVAL_COPY(&held, streams);
            const bool waitable = add(Z_ARRVAL(held), static_cast<short>(events), count);
            zval_ptr_dtor(&held);
            if (!waitable) return {};
        }
        return {polled_, count};
    }

    void remove_timeout() const {
        for (std::uint32_t argument = 4; argument <= ZEND_CALL_NUM_ARGS(call_); ++argument) {
            zval_ptr_dtor(ZEND_CALL_ARG(call_, argument));
            ZVAL_LONG(ZEND_CALL_ARG(call_, argument), 0);
        }
    }

    [[nodiscard]] int highest() const { return highest_; }

    void release() const {
        if (polled_ != nullptr) efree(polled_);
    }

private:
    // In place, or PHP's function would repeat what the conversion has warned about.
    bool coerce(std::uint32_t argument, zend_long& number, bool& is_null) const {
        zval* value = ZEND_CALL_ARG(call_, argument);
        if (!zend_parse_arg_long(value, &number, &is_null, true, argument)) return false;
        if (is_null) return true;
        zval_ptr_dtor(value);
        ZVAL_LONG(value, number);
        return true;
    }

    bool add(HashTable* streams, short events, std::size_t& count) {
        polled_ =
            static_cast<pollfd*>(safe_erealloc(polled_, count + zend_hash_num_elements(streams), sizeof(pollfd), 1));
        zval* value = nullptr;
        ZEND_HASH_FOREACH_VAL(streams, value) {
            php_stream* stream = stream_in(value);
            if (stream == nullptr) return false;
            const php_socket_t descriptor = descriptor_of(stream);
            if (EG(exception) != nullptr || stream_in(value) == nullptr || (events == POLLIN && has_buffered(stream)))
                return false;
            if (descriptor == SOCK_ERR) continue;
            polled_[count++] = {descriptor, events, 0};
            highest_ = std::max(highest_, static_cast<int>(descriptor));
        }
        ZEND_HASH_FOREACH_END();
        return true;
    }

    zend_execute_data* call_;
    pollfd* polled_ = nullptr;
    int highest_ = 0;
};

// Windows cannot poll a pipe, nor macOS some devices. PHP's function then has to do the waiting too.
bool is_refused(const pollfd& polled) { return (polled.revents & POLLNVAL) != 0; }

ZEND_NAMED_FUNCTION(stream_select) {
    Thread* thread = attentive_thread();
    Select select(execute_data);
    const Nanos until = thread != nullptr ? select.until() : 0;
    if (until != 0) {
        Waited waited = Waited::kAgain;
        while (waited == Waited::kAgain) {
            const Wait wait{Wait::kIo, until, select.descriptors()};
            waited = wait.descriptors.empty() ? Waited::kReady : wait.step(*thread);
            if (waited == Waited::kReady && std::any_of(wait.descriptors.begin(), wait.descriptors.end(), is_refused)) {
                waited = Waited::kFailed;
            }
        }
        Wait::finish(*thread);
        select.release();
        if (waited == Waited::kSignal) {
            php_error_docref(nullptr, E_WARNING, "Unable to select [%d]: %s (max_fd=%d)", EINTR, std::strerror(EINTR),
                             select.highest());
            RETURN_FALSE;
        }
        if (waited != Waited::kFailed) select.remove_timeout();
    }
    if (EG(exception) == nullptr) original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

}  // namespace

void override_stream_select() { override_function("stream_select", stream_select, original); }

}  // namespace chime::ext
