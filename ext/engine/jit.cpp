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

// The four digits of opcache.jit: the processor's features, the register allocation, the trigger and the level.
class Mode {
public:
    explicit Mode(const zend_string* name) {
        if (name == nullptr) return;
        digits_ = zend_string_equals_literal_ci(name, "function") ? 1205 : ZEND_STRTOL(ZSTR_VAL(name), nullptr, 10);
        for (const char* tracing : {"tracing", "on", "yes", "true", "1"}) {
            if (strcasecmp(ZSTR_VAL(name), tracing) == 0) digits_ = 1254;
        }
    }

    [[nodiscard]] bool unsafe_function_jit() const { return global_registers() && !tracing() && digits_ % 10 >= 3; }
    [[nodiscard]] bool unsafe_tracing_jit() const { return global_registers() && tracing() && PHP_VERSION_ID >= 80400; }
    [[nodiscard]] zend_long with_local_registers() const { return digits_ - 100; }

private:
    [[nodiscard]] bool global_registers() const { return digits_ / 100 % 10 == 2; }
    [[nodiscard]] bool tracing() const { return digits_ / 10 % 10 == 5; }

    zend_long digits_ = 0;
};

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
    const Mode mode(new_value);
    if (mode.unsafe_function_jit() && !take(Claim::kFunctionJit)) {
        zend_error(E_WARNING,
                   "opcache.jit cannot become a function JIT once Chime interrupts threads, because that would corrupt "
                   "variables; use opcache.jit=tracing");
        return FAILURE;
    }
    if (!mode.unsafe_tracing_jit()) return previous_on_modify(entry, new_value, mh_arg1, mh_arg2, mh_arg3, stage);
    char buffer[MAX_LENGTH_OF_LONG];
    const int length = snprintf(buffer, sizeof buffer, ZEND_LONG_FMT, mode.with_local_registers());
    zend_string* safe = zend_string_init(buffer, static_cast<std::size_t>(length), true);  // no request may be running
    const int result = previous_on_modify(entry, safe, mh_arg1, mh_arg2, mh_arg3, stage);
    zend_string_free(safe);
    return result;
}

// Opcache registers its settings after every module has started.
zend_result post_startup() {
    if (previous_post_startup != nullptr && previous_post_startup() != SUCCESS) return FAILURE;
    zend_ini_entry* mode = setting("opcache.jit");
    if (mode == nullptr || !jit_can_run()) return SUCCESS;
    previous_on_modify = std::exchange(mode->on_modify, on_modify);
    if (const Mode present(mode->value); present.unsafe_function_jit() || present.unsafe_tracing_jit()) {
        on_modify(mode, mode->value, mode->mh_arg1, mode->mh_arg2, mode->mh_arg3, ZEND_INI_STAGE_STARTUP);
    }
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
