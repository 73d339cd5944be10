#include "ext/engine/jit.hpp"

#include <atomic>
#include <cstring>
#include <new>

#include "ext/engine/php.hpp"
#include "src/platform/shared_memory.hpp"

namespace chime::ext::jit {
namespace {

enum class Claim : std::uint8_t { kNone, kInterrupts, kFunctionJit };

std::atomic<Claim>* claim = nullptr;
zend_result (*previous_post_startup)() = nullptr;
ZEND_INI_MH((*previous_on_modify)) = nullptr;

bool take(Claim wanted) {
    Claim holder = claim->load();
    if (holder == Claim::kNone && claim->compare_exchange_strong(holder, wanted)) return true;
    return holder == wanted;
}

// A number's last three digits are the register allocation, the trigger and the level of optimisation.
bool holds_registers_across_checks(const zend_string* mode) {
    if (mode == nullptr) return false;
    if (zend_string_equals_literal_ci(mode, "function")) return true;
    const zend_long digits = ZEND_STRTOL(ZSTR_VAL(mode), nullptr, 10);
    return digits / 100 % 10 >= 2 && digits / 10 % 10 != 5 && digits % 10 >= 3;
}

zend_ini_entry* setting(const char* name) {
    return static_cast<zend_ini_entry*>(zend_hash_str_find_ptr(EG(ini_directives), name, std::strlen(name)));
}

bool is_on(const char* name) {
    const zend_ini_entry* entry = setting(name);
    return entry != nullptr && entry->value != nullptr && zend_ini_parse_bool(entry->value);
}

bool jit_can_run() {
    const bool command_line = std::strcmp(sapi_module.name, "cli") == 0 || std::strcmp(sapi_module.name, "phpdbg") == 0;
    return is_on("opcache.enable") && is_on("opcache.jit_buffer_size") &&
           (!command_line || is_on("opcache.enable_cli"));
}

ZEND_INI_MH(on_modify) {
    if (holds_registers_across_checks(new_value) && !take(Claim::kFunctionJit)) {
        zend_error(E_WARNING,
                   "opcache.jit cannot become a function JIT once Chime interrupts threads, because that would corrupt "
                   "variables; use opcache.jit=tracing");
        return FAILURE;
    }
    return previous_on_modify(entry, new_value, mh_arg1, mh_arg2, mh_arg3, stage);
}

// Opcache registers its settings after every module has started.
zend_result post_startup() {
    if (previous_post_startup != nullptr && previous_post_startup() != SUCCESS) return FAILURE;
    zend_ini_entry* mode = setting("opcache.jit");
    if (mode == nullptr || !jit_can_run()) return SUCCESS;
    if (holds_registers_across_checks(mode->value)) take(Claim::kFunctionJit);
    previous_on_modify = mode->on_modify;
    mode->on_modify = on_modify;
    return SUCCESS;
}

}  // namespace

bool startup() {
    void* memory = platform::map_shared(sizeof *claim);
    if (memory == nullptr) return false;
    claim = new (memory) std::atomic<Claim>(Claim::kNone);
    previous_post_startup = zend_post_startup_cb;
    zend_post_startup_cb = post_startup;
    return true;
}

void shutdown() {
    zend_ini_entry* mode = setting("opcache.jit");
    if (mode != nullptr && mode->on_modify == on_modify) mode->on_modify = previous_on_modify;
    platform::unmap_shared(claim, sizeof *claim);
    claim = nullptr;
}

const char* obstacle() {
    if (claim->load() != Claim::kFunctionJit) return nullptr;
    return "opcache.jit is or was set to a function JIT, which corrupts variables when it is interrupted; "
           "restart PHP with opcache.jit=tracing, or pass preempt: false";
}

const char* claim_interrupts() { return take(Claim::kInterrupts) ? nullptr : obstacle(); }

}  // namespace chime::ext::jit
