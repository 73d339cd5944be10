// TlsAlloc has no destructors, so the image's TLS callback reports thread exit. FlsAlloc has them, but they follow
// fibers instead of threads, and unlike this callback they can race with FreeLibrary.
#include <windows.h>

#include <atomic>

#include "src/platform/os_key.hpp"

namespace chime::platform::os_key {
namespace {

std::atomic<DWORD> key{TLS_OUT_OF_INDEXES};
std::atomic<ExitHook> exit_hook;

void NTAPI on_loader_event(PVOID /*module*/, DWORD reason, PVOID /*reserved*/) {
    if (reason == DLL_THREAD_DETACH && get() != nullptr) exit_hook.load()();
}

}  // namespace

bool create(ExitHook hook) {
    exit_hook = hook;
    key = TlsAlloc();
    return key != TLS_OUT_OF_INDEXES;
}

void destroy() { TlsFree(key.exchange(TLS_OUT_OF_INDEXES)); }
bool set(void* value) { return TlsSetValue(key, value) != 0; }

void* get() {
    // TlsGetValue clears the caller's last error.
    const DWORD error = GetLastError();
    void* value = TlsGetValue(key);
    SetLastError(error);
    return value;
}

const char* backend_name() { return "win32"; }

// The loader calls what lies between the sections .CRT$XLA and .CRT$XLZ.
#ifdef _MSC_VER
#ifdef _M_IX86
#pragma comment(linker, "/INCLUDE:__tls_used")
#pragma comment(linker, "/INCLUDE:_chime_tls_callback")
#else
#pragma comment(linker, "/INCLUDE:_tls_used")
#pragma comment(linker, "/INCLUDE:chime_tls_callback")
#endif
#pragma section(".CRT$XLB", read)
#define CHIME_LOADER_CALLBACK __declspec(allocate(".CRT$XLB"))
#else
#define CHIME_LOADER_CALLBACK __attribute__((section(".CRT$XLB"), used))
#endif
extern "C" CHIME_LOADER_CALLBACK const PIMAGE_TLS_CALLBACK chime_tls_callback = on_loader_event;

}  // namespace chime::platform::os_key
