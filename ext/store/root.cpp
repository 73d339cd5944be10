#include "ext/store/root.hpp"

#include <cstring>

namespace chime::ext::store {
namespace {

enum class Source : std::uint8_t {
    kNone,       // the process has one root at most
    kAtStart,    // apache_setenv() can change it later; the first text lasts as long as the request's pool
    kGetenv,     // FastCGI's parameters
    kVariables,  // what the server would put in a new $_SERVER; FrankenPHP's getenv knows only the environment
};

Source source = Source::kVariables;
thread_local const char* root_at_start = nullptr;

const char* root_from_getenv() { return sapi_module.getenv(ZEND_STRL("DOCUMENT_ROOT")); }

// Where the server names no root, each entry script counts as one, so that sites never share by accident.
zend_string* qualify(const char* root, std::string_view name) {
    const bool known = root != nullptr && *root != '\0';
    const char* path = known ? root : SG(request_info).path_translated;
    if (path == nullptr) path = "";
    return zend_string_concat3(known ? "r" : "s", 1, path, std::strlen(path) + 1, name.data(), name.size());
}

}  // namespace

void choose_root_source() {
    const std::string_view sapi = sapi_module.name;
    source = sapi == "cli" || sapi == "cli-server"      ? Source::kNone
             : sapi == "apache2handler"                 ? Source::kAtStart
             : sapi == "fpm-fcgi" || sapi == "cgi-fcgi" ? Source::kGetenv
                                                        : Source::kVariables;
}

void note_root() {
    if (source == Source::kAtStart) root_at_start = root_from_getenv();
}

zend_string* qualified_name(std::string_view name) {
    if (source == Source::kNone) return qualify("/", name);
    // Preloading runs a script with no request behind it.
    if (SG(server_context) == nullptr) return qualify(nullptr, name);
    if (source == Source::kAtStart) return qualify(root_at_start != nullptr ? root_at_start : root_from_getenv(), name);
    if (source == Source::kGetenv) return qualify(root_from_getenv(), name);

    zval variables;
    array_init(&variables);
    if (sapi_module.register_server_variables != nullptr) sapi_module.register_server_variables(&variables);
    const zval* root = zend_hash_str_find(Z_ARR(variables), ZEND_STRL("DOCUMENT_ROOT"));
    zend_string* result = qualify(root != nullptr && Z_TYPE_P(root) == IS_STRING ? Z_STRVAL_P(root) : nullptr, name);
    zval_ptr_dtor(&variables);
    return result;
}

void forget_root() {
    if (source == Source::kAtStart) root_at_start = nullptr;
}

}  // namespace chime::ext::store
