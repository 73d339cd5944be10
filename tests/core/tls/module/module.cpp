// A loadable library with a copy of the core of its own, as the extension is.
#include "include/chime.h"
#include "src/tls/lifetime.hpp"

#ifdef _WIN32
#define EXPORT extern "C" __declspec(dllexport)
#else
#define EXPORT extern "C" __attribute__((visibility("default")))
#endif

EXPORT const chime_api* module_api() { return chime_get_api(CHIME_API_VERSION); }
EXPORT void module_shutdown() { chime::tls::shutdown(); }
