// stream_select(), on the shared wait.
#pragma once

#include "ext/engine/php.hpp"

namespace chime::ext {

void override_stream_select();

// Null unless the value is an open stream.
inline php_stream* stream_in(zval* value) {
    ZVAL_DEREF(value);
    return static_cast<php_stream*>(
        zend_fetch_resource2_ex(value, nullptr, php_file_le_stream(), php_file_le_pstream()));
}

// SOCK_ERR if it has none. For TLS this also moves decrypted bytes into the stream's buffer.
inline php_socket_t descriptor_of(php_stream* stream) {
    php_socket_t descriptor = SOCK_ERR;
    php_stream_cast(stream, PHP_STREAM_AS_FD_FOR_SELECT | PHP_STREAM_CAST_INTERNAL,
                    reinterpret_cast<void**>(&descriptor), 0);
    return descriptor;
}

inline bool has_buffered(const php_stream* stream) { return stream->writepos > stream->readpos; }

}  // namespace chime::ext
