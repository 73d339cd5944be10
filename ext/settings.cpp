#include "ext/settings.hpp"

namespace chime::ext {
namespace {

// A quantity such as 64M, or -1.
zend_long parse_bytes(zend_string* text) {
    zend_string* complaint = nullptr;
    const zend_long bytes = zend_ini_parse_quantity(text, &complaint);
    if (complaint == nullptr) return ZSTR_LEN(text) > 0 ? bytes : -1;
    zend_string_release(complaint);
    return -1;
}

int check_bytes(zend_ini_entry* entry, zend_string* value, void*, void*, void*, int /*stage*/) {
    if (value != nullptr && parse_bytes(value) >= 0) return SUCCESS;
    zend_error(E_WARNING, "%s must be a number of bytes such as 64M, so \"%s\" is ignored", ZSTR_VAL(entry->name),
               value != nullptr ? ZSTR_VAL(value) : "");
    return FAILURE;
}

// clang-format off
PHP_INI_BEGIN()
    PHP_INI_ENTRY(kStoreLimitSetting, "64M", PHP_INI_SYSTEM | PHP_INI_PERDIR, check_bytes)
    PHP_INI_ENTRY(kTraceDirSetting, "", PHP_INI_SYSTEM, nullptr)
    PHP_INI_ENTRY(kTraceLimitSetting, "64M", PHP_INI_SYSTEM, check_bytes)
PHP_INI_END()
// clang-format on

}  // namespace

void register_settings(int type, int module_number) { REGISTER_INI_ENTRIES(); }

zend_long bytes_setting(const char* name) { return parse_bytes(ini_entry(name)->value); }

const char* text_setting(const char* name) { return ZSTR_VAL(ini_entry(name)->value); }

}  // namespace chime::ext
