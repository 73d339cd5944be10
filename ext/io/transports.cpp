#include "ext/io/transports.hpp"

#include <array>
#include <string_view>

#include "ext/engine/override.hpp"
#include "ext/io/sockets.hpp"

namespace chime::ext {
namespace {

struct Transport {
    std::string_view name;
    php_stream_transport_factory original = nullptr;
};

std::array<Transport, 11> transports = {{{"tcp"},
                                         {"udp"},
                                         {"unix"},
                                         {"udg"},
                                         {"ssl"},
                                         {"sslv3"},
                                         {"tls"},
                                         {"tlsv1.0"},
                                         {"tlsv1.1"},
                                         {"tlsv1.2"},
                                         {"tlsv1.3"}}};

php_stream* make_socket(const char* protocol, std::size_t protocol_length, const char* name, std::size_t name_length,
                        const char* persistent_id, int options, int flags, timeval* timeout,
                        php_stream_context* context STREAMS_DC) {
    const auto* transport = std::find_if(transports.data(), &transports.back(), [&](const Transport& each) {
        return each.name == std::string_view(protocol, protocol_length);
    });
    php_stream* stream = transport->original(protocol, protocol_length, name, name_length, persistent_id, options,
                                             flags, timeout, context STREAMS_REL_CC);
    Channel* channel = stream != nullptr && is_php_socket(stream) ? adopt_socket(stream, stream->ops) : nullptr;
    if (channel != nullptr && timeout != nullptr) channel->connect_timeout = *timeout;
    return stream;
}

void adopt_resource(const zval* entry) {
    const zend_resource* resource = Z_RES_P(entry);
    if (resource->type != php_file_le_stream()) return;
    auto* stream = static_cast<php_stream*>(resource->ptr);
    if (is_php_socket(stream)) adopt_socket(stream, stream->ops);
}

// For the functions that make a stream of a descriptor, without a transport.
void adopt_new_streams(zif_handler original, INTERNAL_FUNCTION_PARAMETERS) {
    zend_long handle = EG(regular_list).nNextFreeElement;
    original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    for (handle = std::max<zend_long>(handle, 0); handle < EG(regular_list).nNextFreeElement; ++handle) {
        if (const zval* entry = zend_hash_index_find(&EG(regular_list), static_cast<zend_ulong>(handle))) {
            adopt_resource(entry);
        }
    }
}

zval* registered_factory(const Transport& transport) {
    return zend_hash_str_find(php_stream_xport_get_hash(), transport.name.data(), transport.name.size());
}

}  // namespace

void adopt_open_sockets() {
    zval* entry = nullptr;
    ZEND_HASH_FOREACH_VAL(&EG(regular_list), entry) { adopt_resource(entry); }
    ZEND_HASH_FOREACH_END();
}

void wrap_sockets() {
    for (Transport& transport : transports) {
        zval* factory = registered_factory(transport);
        if (factory == nullptr) continue;
        transport.original = reinterpret_cast<php_stream_transport_factory>(Z_PTR_P(factory));
        Z_PTR_P(factory) = reinterpret_cast<void*>(make_socket);
    }
    wrap_function<"stream_socket_pair", adopt_new_streams>();
    wrap_function<"proc_open", adopt_new_streams>();
    wrap_function<"socket_export_stream", adopt_new_streams>();
    wrap_function<"fopen", adopt_new_streams>();
}

void unwrap_sockets() {
    for (const Transport& transport : transports) {
        zval* factory = registered_factory(transport);
        if (factory != nullptr && Z_PTR_P(factory) == reinterpret_cast<void*>(make_socket)) {
            Z_PTR_P(factory) = reinterpret_cast<void*>(transport.original);
        }
    }
}

}  // namespace chime::ext
