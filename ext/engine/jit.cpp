#include "ext/engine/jit.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <cstring>
#include <new>

#include "ext/engine/php.hpp"
#include "src/platform/callers.hpp"
#include "src/platform/shared_memory.hpp"

namespace chime::ext::jit {
namespace {

enum class Claim : std::uint8_t { kNone, kInterrupts, kUnsafeJit };

struct Shared {
    std::atomic<Claim> claim = Claim::kNone;
    std::atomic<bool> compiles = false;
};

Shared* shared = nullptr;
ZEND_INI_MH((*previous_on_modify)) = nullptr;

bool take(Claim wanted) {
    Claim holder = shared->claim.load();
    if (holder == Claim::kNone && shared->claim.compare_exchange_strong(holder, wanted)) return true;
    return holder == wanted;
}

const void* interpreter() { return platform::function_of(reinterpret_cast<char*>(execute_ex) + 1); }

// Without them, caller_of_hook() could not tell compiled code from the interpreter.
bool has_unwind_tables() { return interpreter() != nullptr; }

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

    [[nodiscard]] bool on() const { return digits_ != 0; }
    [[nodiscard]] bool tracing() const { return digits_ / 10 % 10 == 5; }
    [[nodiscard]] bool unsafe_function_jit() const { return registers() == 2 && !tracing() && digits_ % 10 >= 3; }
    [[nodiscard]] bool unsafe_tracing_jit() const { return registers() != 0 && tracing() && PHP_VERSION_ID >= 80400; }
    [[nodiscard]] zend_long without_registers() const { return digits_ - 100 * registers(); }

private:
    [[nodiscard]] zend_long registers() const { return digits_ / 100 % 10; }  // none, local or global

    zend_long digits_ = 0;
};

bool is_on(const char* name) {
    const zend_ini_entry* entry = ini_entry(name);
    return entry != nullptr && entry->value != nullptr && zend_ini_parse_bool(entry->value);
}

bool jit_can_run() {
    const bool command_line = std::strcmp(sapi_module.name, "cli") == 0 || std::strcmp(sapi_module.name, "phpdbg") == 0;
    return is_on("opcache.enable") && is_on("opcache.jit_buffer_size") &&
           (!command_line || is_on("opcache.enable_cli"));
}

ZEND_INI_MH(on_modify) {
    const Mode mode(new_value);
    if ((has_unwind_tables() ? mode.unsafe_function_jit() : mode.on()) && !take(Claim::kUnsafeJit)) {
        zend_error(E_WARNING, "opcache.jit cannot %s",
                   has_unwind_tables() ? "become a function JIT once Chime interrupts threads, because that would "
                                         "corrupt variables; use opcache.jit=tracing"
                                       : "be turned on once Chime interrupts threads, because this PHP has no unwind "
                                         "tables");
        return FAILURE;
    }
    if (mode.on()) shared->compiles = true;
    if (!mode.unsafe_tracing_jit()) return previous_on_modify(entry, new_value, mh_arg1, mh_arg2, mh_arg3, stage);
    char buffer[MAX_LENGTH_OF_LONG];
    const int length = std::snprintf(buffer, sizeof buffer, ZEND_LONG_FMT, mode.without_registers());
    zend_string* safe = zend_string_init(buffer, static_cast<std::size_t>(length), true);  // no request may be running
    const int result = previous_on_modify(entry, safe, mh_arg1, mh_arg2, mh_arg3, stage);
    zend_string_free(safe);
    return result;
}

}  // namespace

bool startup() {
    void* memory = platform::map_shared(sizeof *shared);
    if (memory == nullptr) return false;
    shared = new (memory) Shared;
    return true;
}

void guard_setting() {
    zend_ini_entry* mode = ini_entry("opcache.jit");
    if (mode == nullptr || !jit_can_run()) return;
    previous_on_modify = std::exchange(mode->on_modify, on_modify);
    if (Mode(mode->value).on()) {
        on_modify(mode, mode->value, mode->mh_arg1, mode->mh_arg2, mode->mh_arg3, ZEND_INI_STAGE_STARTUP);
    }
}

void shutdown() {
    zend_ini_entry* mode = ini_entry("opcache.jit");
    if (mode != nullptr && mode->on_modify == on_modify) mode->on_modify = previous_on_modify;
    platform::unmap_shared(shared, sizeof *shared);
    shared = nullptr;
}

const char* obstacle() {
    if (shared->claim.load() != Claim::kUnsafeJit) return nullptr;
    if (!has_unwind_tables()) {
        return "opcache.jit is or was on, and this PHP has no unwind tables, which Chime needs in compiled code; "
               "restart PHP with opcache.jit=disable, or pass preempt: false";
    }
    return "opcache.jit is or was set to a function JIT, which corrupts variables when it is interrupted; "
           "restart PHP with opcache.jit=tracing, or pass preempt: false";
}

const char* claim_interrupts() { return take(Claim::kInterrupts) ? nullptr : obstacle(); }

bool compiles() { return shared->compiles; }

bool traces() { return compiles() && Mode(ini_entry("opcache.jit")->value).tracing(); }

// The engine leaves no trace of this, so the C stack has to tell.
Caller caller_of_hook(const void* return_address) {
    // The VM's interrupt helper, an instruction's own helper and its handler. From the interpreter it is further to any
    // compiled code: at least execute_ex(), the function that called that, and the helper that called that.
    constexpr int kMostHelpers = 3;
    if (!compiles()) return Caller::kInterpreter;
    std::array<void*, 32> room{};
    const std::span<void*> callers = platform::callers(room);
    const void* vm = interpreter();
    const void* engine = platform::module_of(vm);
    const void* previous = nullptr;
    int helpers = 0;
    for (auto each = std::find(callers.begin(), callers.end(), return_address); each != callers.end(); ++each) {
        const void* function = platform::function_of(*each);
        if (function == vm) return Caller::kInterpreter;
        const void* module = platform::module_of(*each);
        if (module == nullptr) break;
        if (module != engine && helpers == 0) continue;  // another extension's hook
        if (function != std::exchange(previous, function) && ++helpers > kMostHelpers) return Caller::kInterpreter;
    }
    return helpers == 0 ? Caller::kCompiledCode : Caller::kItsHelper;
}

}  // namespace chime::ext::jit
