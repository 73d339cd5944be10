#include "src/platform/callers.hpp"

#include <windows.h>

namespace chime::platform {

std::span<void*> callers(std::span<void*> addresses) {
    return addresses.first(
        RtlCaptureStackBackTrace(0, static_cast<DWORD>(addresses.size()), addresses.data(), nullptr));
}

const void* module_of(const void* address) {
    constexpr DWORD kFlags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    HMODULE module = nullptr;
    return GetModuleHandleExA(kFlags, static_cast<LPCSTR>(address), &module) != 0 ? module : nullptr;
}

const void* function_of([[maybe_unused]] void* address) {
#ifdef _WIN64
    DWORD64 base = 0;
    const auto* entry = RtlLookupFunctionEntry(reinterpret_cast<DWORD64>(address), &base, nullptr);
    if (entry != nullptr)
        return reinterpret_cast<const void*>(base + entry->BeginAddress);  // NOLINT(performance-no-int-to-ptr)
#endif
    return nullptr;
}

}  // namespace chime::platform
