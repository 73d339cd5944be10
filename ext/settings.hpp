// Chime's php.ini settings.
#pragma once

#include "ext/engine/php.hpp"

namespace chime::ext {

inline constexpr char kStoreLimitSetting[] = "chime.store_limit";
inline constexpr char kTraceDirSetting[] = "chime.trace_dir";
inline constexpr char kTraceLimitSetting[] = "chime.trace_limit";

void register_settings(int type, int module_number);

// As they stand now.
zend_long bytes_setting(const char* name);
const char* text_setting(const char* name);

}  // namespace chime::ext
