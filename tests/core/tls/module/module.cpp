// A loadable library with a copy of the core of its own, as the extension is.
#include "src/capi/api.hpp"
#include "src/tls/lifetime.hpp"

#ifdef _WIN32
#define EXPORT extern "C" __declspec(dllexport)
#else
#define EXPORT extern "C" __attribute__((visibility("default")))
#endif

EXPORT const chime_api* module_api() { return chime::capi::api(); }
EXPORT void module_shutdown() { chime::tls::shutdown(); }
