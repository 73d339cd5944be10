// curl_exec() and curl_multi_select(). Chime does not link to libcurl; it drives PHP's own curl functions.
#pragma once

namespace chime::ext {

void override_curl();

}  // namespace chime::ext
