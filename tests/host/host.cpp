#include "tests/host/host.hpp"

#include <malloc.h>
#include <sapi/embed/php_embed.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <utility>

#include "include/chime.h"

extern "C" {
#include <Zend/zend_exceptions.h>
}

#ifdef __SANITIZE_ADDRESS__
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#endif

namespace chime::host {
namespace {

// One request. SG(server_context) points to it while it runs.
struct Exchange {
    std::string script;
    std::string document_root;
    std::string output;
    std::promise<std::string> done;
    bool booted = false;  // the script has called host_handle_request()
};

void require(bool condition, const char* message) {
    if (!condition) {
        std::fprintf(stderr, "test host: %s\n", message);
        std::abort();
    }
}

Exchange* current_exchange() { return static_cast<Exchange*>(SG(server_context)); }

size_t write_output(const char* text, size_t length) {
    if (Exchange* exchange = current_exchange()) {
        exchange->output.append(text, length);
        return length;
    }
    return std::fwrite(text, 1, length, stderr);
}

void register_server_variables(zval* variables) {
    php_register_variable("DOCUMENT_ROOT", current_exchange()->document_root.c_str(), variables);
}

char* get_request_variable(const char* name, size_t length) {
    Exchange* exchange = current_exchange();
    return exchange && std::string_view(name, length) == "DOCUMENT_ROOT" ? exchange->document_root.data() : nullptr;
}

void wait_at_barrier(zend_long threads) {
    static std::mutex mutex;
    static std::condition_variable opened;
    static zend_long waiting = 0;
    static zend_long round = 0;

    std::unique_lock lock(mutex);
    if (++waiting == threads) {
        waiting = 0;
        ++round;
        opened.notify_all();
        return;
    }
    require(opened.wait_for(lock, std::chrono::minutes(1), [mine = round] { return round != mine; }),
            "a thread did not reach host_barrier()");
}

ZEND_FUNCTION(host_barrier) {
    zend_long threads = 0;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "l", &threads) == SUCCESS) {
        wait_at_barrier(threads);
        RETURN_NULL();
    }
}

// As in FrankenPHP, a fatal error in one of these steps is swallowed.
void close_worker_request() {
    for (void (*step)() : {php_output_end_all, php_output_deactivate, sapi_deactivate}) {
        zend_try { step(); }
        zend_end_try();
    }
}

// The calls that FrankenPHP's frankenphp_handle_request() makes into the engine, in its order.
ZEND_FUNCTION(host_handle_request) {
    zend_fcall_info call{};
    zend_fcall_info_cache cache{};
    zend_string* root = nullptr;
    zend_long idle_ms = 0;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "f!|S!l", &call, &cache, &root, &idle_ms) == FAILURE) return;

    Exchange& exchange = *current_exchange();
    if (!std::exchange(exchange.booted, true)) close_worker_request();
    std::this_thread::sleep_for(std::chrono::milliseconds(idle_ms));
    if (root != nullptr) exchange.document_root = ZSTR_VAL(root);
    php_output_activate();
    sapi_activate();
    if (!ZEND_FCI_INITIALIZED(call)) RETURN_FALSE;

    zval result;
    call.retval = &result;
    zend_call_function(&call, &cache);
    if (const zend_object* thrown = EG(exception)) {
        if (zend_is_unwind_exit(thrown) || zend_is_graceful_exit(thrown)) zend_bailout();
        zend_exception_error(EG(exception), E_ERROR);
    }
    close_worker_request();
    zval_ptr_dtor(&result);
    RETURN_TRUE;
}

std::atomic<zend_long> native_ticks = 0;
std::atomic<chime_timer*> native_timer = nullptr;

ZEND_FUNCTION(host_native_ticks) {
    bool stealable = false;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "|b", &stealable) == FAILURE) return;
    if (ZEND_NUM_ARGS() > 0) {
        const chime_api* api = chime_find_api();
        native_timer = api->timer_create([](void*) { ++native_ticks; }, nullptr, stealable ? CHIME_STEALABLE : 0);
        require(api->timer_start(native_timer, 1'000'000, 1'000'000) == 0, "the native timer did not start");
    }
    RETURN_LONG(native_ticks);
}

// clang-format off
ZEND_BEGIN_ARG_INFO_EX(arginfo_host_handle_request, 0, 0, 1)
    ZEND_ARG_INFO(0, handler)
    ZEND_ARG_INFO(0, root)
    ZEND_ARG_INFO(0, idle_ms)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_host_native_ticks, 0, 0, 0)
    ZEND_ARG_INFO(0, stealable)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO(arginfo_host_barrier, 0)
    ZEND_ARG_TYPE_INFO(0, threads, IS_LONG, 0)
ZEND_END_ARG_INFO()

const zend_function_entry kFunctions[] = {
    ZEND_FE(host_barrier, arginfo_host_barrier)
    ZEND_FE(host_handle_request, arginfo_host_handle_request)
    ZEND_FE(host_native_ticks, arginfo_host_native_ticks)
    ZEND_FE_END
};
// clang-format on

// php_embed_init() would also open a request on this thread, and has no way to pass settings.
void start_engine(std::string& ini) {
    std::signal(SIGPIPE, SIG_IGN);
    php_tsrm_startup();
    zend_signal_startup();

    php_embed_module.ub_write = write_output;
    php_embed_module.register_server_variables = register_server_variables;
    php_embed_module.getenv = get_request_variable;
    sapi_startup(&php_embed_module);
    php_embed_module.php_ini_ignore = 1;
    php_embed_module.ini_entries = ini.data();
    php_embed_module.additional_functions = kFunctions;
    require(php_embed_module.startup(&php_embed_module) == SUCCESS, "PHP did not start");
    require(zend_get_module_started("chime") == SUCCESS, "PHP did not load Chime");
}

// With ZEND_RC_DEBUG, PHP 8.2's own ts_free_thread() trips the check on persistent reference counts. The switch is
// global, so it stays off here; the .phpt tests run with it on.
void skip_refcount_checks() {
#if ZEND_RC_DEBUG
    zend_rc_debug = false;
#endif
}

void stop_engine() {
    // As an extension's MSHUTDOWN would.
    if (chime_timer* timer = native_timer.exchange(nullptr)) chime_find_api()->timer_destroy(timer);
    php_module_shutdown();
    sapi_shutdown();
    tsrm_shutdown();
}

void serve(Exchange& exchange) {
    FILE* file = std::tmpfile();
    require(file && std::fputs(exchange.script.c_str(), file) >= 0, "cannot write the script");
    std::rewind(file);

    SG(server_context) = &exchange;
    SG(options) |= SAPI_OPTION_NO_CHDIR;
    require(php_request_startup() == SUCCESS, "the request did not start");
    zend_file_handle script;
    zend_stream_init_fp(&script, file, "request.php");
    php_execute_script(&script);
    zend_destroy_file_handle(&script);
    php_request_shutdown(nullptr);
    SG(server_context) = nullptr;
    exchange.done.set_value(exchange.output);
}

}  // namespace

Worker::Worker() : thread_(&Worker::work, this) {}

Worker::~Worker() {
    post(nullptr);
    thread_.join();
}

void Worker::post(std::function<void()> job) {
    std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
    posted_.notify_one();
}

void Worker::work() {
    for (;;) {
        std::unique_lock lock(mutex_);
        posted_.wait(lock, [this] { return !jobs_.empty(); });
        std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        if (!job) {
            return;
        }
        job();
    }
}

std::size_t allocated() {
#ifdef __SANITIZE_ADDRESS__
    return __sanitizer_get_current_allocated_bytes();
#else
    const auto info = mallinfo2();
    return info.uordblks + info.hblkhd;
#endif
}

std::string module_path() {
    const char* path = std::getenv("CHIME_MODULE");
    require(path != nullptr, "CHIME_MODULE must name chime.so");
    return path;
}

Engine::Engine(const std::string& extra_ini)
    : ini_("html_errors=0\ndisplay_errors=1\nlog_errors=0\nmax_execution_time=0\nextension=\"" + module_path() +
           "\"\n" + extra_ini + "\n") {
    auto started = std::make_shared<std::promise<void>>();
    main_thread_.post([this, started] {
        start_engine(ini_);
        skip_refcount_checks();
        started->set_value();
    });
    started->get_future().wait();
}

Engine::~Engine() { main_thread_.post(stop_engine); }

PhpThread::PhpThread(Engine& /*engine*/, ThreadExit exit) : exit_(exit) {
    worker_.post([] { ts_resource(0); });
}

PhpThread::~PhpThread() {
    if (exit_ == ThreadExit::kFreeResources) {
        worker_.post(ts_free_thread);
    }
}

std::future<std::string> PhpThread::start(const std::string& code, const std::string& document_root) {
    auto exchange = std::make_shared<Exchange>();
    exchange->script = "<?php " + code;
    exchange->document_root = document_root;
    std::future<std::string> output = exchange->done.get_future();
    worker_.post([exchange] { serve(*exchange); });
    return output;
}

std::string PhpThread::run(const std::string& code, const std::string& document_root) {
    return start(code, document_root).get();
}

}  // namespace chime::host
