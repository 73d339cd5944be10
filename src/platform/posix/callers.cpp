#include "src/platform/callers.hpp"

#include <dlfcn.h>
#include <unwind.h>

namespace chime::platform {

std::span<void*> callers(std::span<void*> addresses) {
    std::span<void*> room = addresses;
    const auto note = [](_Unwind_Context* frame, void* context) {
        auto& left = *static_cast<std::span<void*>*>(context);
        void* address = reinterpret_cast<void*>(_Unwind_GetIP(frame));  // NOLINT(performance-no-int-to-ptr)
        if (address == nullptr) return _URC_END_OF_STACK;
        left[0] = address;
        left = left.subspan(1);
        return left.empty() ? _URC_END_OF_STACK : _URC_NO_REASON;
    };
    _Unwind_Backtrace(note, &room);
    return addresses.first(addresses.size() - room.size());
}

const void* module_of(const void* address) {
    Dl_info info;
    return dladdr(address, &info) != 0 ? info.dli_fbase : nullptr;
}

const void* function_of(void* address) { return _Unwind_FindEnclosingFunction(address); }

}  // namespace chime::platform
