// The module's entry: what starts and stops, and in which order. PHP may do both more than once in a process.
#include "ext/cron/cron_class.hpp"
#include "ext/deadlines/cancel.hpp"
#include "ext/deadlines/fibers.hpp"
#include "ext/engine/host.hpp"
#include "ext/engine/interrupted.hpp"
#include "ext/engine/jit.hpp"
#include "ext/engine/loop_checks.hpp"
#include "ext/engine/override.hpp"
#include "ext/engine/signals.hpp"
#include "ext/fake_clock.hpp"
#include "ext/info.hpp"
#include "ext/interrupt.hpp"
#include "ext/io/curl.hpp"
#include "ext/io/pipes.hpp"
#include "ext/io/sleeps.hpp"
#include "ext/io/stream_select.hpp"
#include "ext/io/transports.hpp"
#include "ext/native.hpp"
#include "ext/settings.hpp"
#include "ext/store/store.hpp"
#include "ext/store/store_class.hpp"
#include "ext/timers/timer_object.hpp"
#include "ext/worker.hpp"
#include "php_chime.h"
#include "src/timer/scheduler.hpp"
#include "src/trace/trace.hpp"

extern "C" {
#include "ext/spl/spl_exceptions.h"
}

#include "ext/chime_arginfo.h"

using namespace chime;
using namespace chime::ext;

CHIME_DEFINE_TSRM_CACHE()

namespace {

bool started = false;
zend_result (*previous_post_startup)() = nullptr;

// Every module has started by now, so Chime's interrupt hook surrounds theirs. The JIT, which bakes the hook's address
// into code, has not.
zend_result post_startup() {
    install_interrupt_hook();
    install_loop_checks();
    if (previous_post_startup != nullptr && previous_post_startup() != SUCCESS) return FAILURE;
    jit::guard_setting();
    return SUCCESS;
}

PHP_MINIT_FUNCTION(chime) {
    CHIME_UPDATE_TSRM_CACHE();
    if (type != MODULE_PERSISTENT) {
        zend_error(E_CORE_WARNING, "Chime cannot be loaded with dl(); put extension=chime in php.ini");
        return FAILURE;
    }
    if (!Thread::startup() || !jit::startup() || !start_store()) {
        zend_error(E_CORE_WARNING, "Chime is out of memory");
        return FAILURE;
    }
    register_settings(type, module_number);
    const char* trace_dir = text_setting(kTraceDirSetting);
    if (*trace_dir != '\0' && !trace::start(trace_dir, static_cast<std::size_t>(bytes_setting(kTraceLimitSetting)))) {
        zend_error(E_CORE_WARNING, "%s is too long, so nothing is traced", kTraceDirSetting);
    }
    set_up_timer_class(register_class_Chime_Timer(zend_ce_aggregate));
    set_up_cron_class(register_class_Chime_Cron());
    set_up_store_classes(register_class_Chime_ThreadStore(),
                         register_class_Chime_StoreFullException(spl_ce_RuntimeException));
    timeout_class = register_class_Chime_TimeoutException(spl_ce_RuntimeException);
    cancelled_class = register_class_Chime_Cancelled(zend_ce_error);
    set_up_fake_clock_class(register_class_Chime_FakeClock());
    Interrupted::startup();
    watch_collector();
    connect_native_timers();
    count_signals();
    install_deadline_hooks();
    watch_fibers();
    override_sleeps();
    override_stream_select();
    override_curl();
    wrap_sockets();
    wrap_pipes();
    watch_worker_requests();
    previous_post_startup = std::exchange(zend_post_startup_cb, post_startup);
    started = true;
    return SUCCESS;
}

PHP_MSHUTDOWN_FUNCTION(chime) {
    CHIME_UPDATE_TSRM_CACHE();
    if (!std::exchange(started, false)) return SUCCESS;
    Scheduler::shutdown();
    trace::stop();
    unwatch_worker_requests();
    unwrap_pipes();
    unwrap_sockets();
    restore_functions();
    remove_deadline_hooks();
    remove_loop_checks();
    remove_interrupt_hook();
    unwatch_collector();
    jit::shutdown();
    stop_store();
    UNREGISTER_INI_ENTRIES();
    Thread::shutdown();
    tls::shutdown();
    return SUCCESS;
}

PHP_RINIT_FUNCTION(chime) {
    CHIME_UPDATE_TSRM_CACHE();
    begin_store_request();
    begin_native_request();
    return SUCCESS;
}

PHP_RSHUTDOWN_FUNCTION(chime) {
    if (Thread* thread = Thread::peek()) thread->end_script();
    return SUCCESS;
}

ZEND_MODULE_POST_ZEND_DEACTIVATE_D(chime) {
    if (Thread* thread = Thread::peek()) thread->end_request();
    end_store_request();
    end_native_request();
    return SUCCESS;
}

// A thread runs this before any of PHP's hooks, which a request's start-up may reach ahead of RINIT.
void start_thread(void* /*globals*/) { CHIME_UPDATE_TSRM_CACHE(); }

GlobalsHandle unused_globals;

// Chime wraps parts of these, so they start first.
// clang-format off
const zend_module_dep kDependencies[] = {
    ZEND_MOD_REQUIRED("date")
    ZEND_MOD_REQUIRED("spl")
    ZEND_MOD_REQUIRED("standard")
    ZEND_MOD_OPTIONAL("curl")
    ZEND_MOD_OPTIONAL("mbstring")
    ZEND_MOD_OPTIONAL("openssl")
    ZEND_MOD_OPTIONAL("pcntl")
    ZEND_MOD_OPTIONAL("sockets")
    ZEND_MOD_END
};
// clang-format on

}  // namespace

zend_module_entry chime_module_entry = {
    STANDARD_MODULE_HEADER_EX,
    nullptr,
    kDependencies,
    "chime",
    ext_functions,
    PHP_MINIT(chime),
    PHP_MSHUTDOWN(chime),
    PHP_RINIT(chime),
    PHP_RSHUTDOWN(chime),
    print_info,
    PHP_CHIME_VERSION,
    1,
    &unused_globals,
    start_thread,
    nullptr,
    ZEND_MODULE_POST_ZEND_DEACTIVATE_N(chime),
    STANDARD_MODULE_PROPERTIES_EX,
};

#ifdef COMPILE_DL_CHIME
ZEND_GET_MODULE(chime)
#endif
