#include "ext/info.hpp"

#include "ext/engine/jit.hpp"
#include "ext/store/store.hpp"
#include "ext/timers/watchdog.hpp"
#include "php_chime.h"
#include "src/timer/scheduler.hpp"

extern "C" {
#include "ext/standard/info.h"
}

using namespace chime;
using namespace chime::ext;

void chime::ext::print_info(zend_module_entry* zend_module) {
    const char* obstacle = jit::obstacle();
    php_info_print_table_start();
    php_info_print_table_row(2, "Version", PHP_CHIME_VERSION);
    php_info_print_table_row(2, "Thread-local storage", tls::backend_name());
    php_info_print_table_row(2, "Clock", platform::clock_name());
    php_info_print_table_row(2, "Preemption", obstacle == nullptr ? "available" : "not available");
    if (obstacle != nullptr) php_info_print_table_row(2, "Why not", obstacle);
    php_info_print_table_end();
    DISPLAY_INI_ENTRIES();
}

CHIME_FUNCTION(stats) {
    ZEND_PARSE_PARAMETERS_NONE();
    Thread& thread = Thread::current();
    forget_fired_watchdogs(thread);
    const Scheduler* native = Scheduler::peek();
    const StoreStats stored = store_stats();
    const auto add = [](zval* array, const char* name, auto count) {
        add_assoc_long(array, name, static_cast<zend_long>(count));
    };
    array_init(return_value);
    add(return_value, "pending", thread.pending());
    add(return_value, "fired", thread.stats.fired);
    add(return_value, "missed", thread.stats.missed);
    add(return_value, "stolen", native != nullptr ? native->stolen() : 0);
    add(return_value, "timed_out", thread.stats.timed_out);
    add_assoc_double(return_value, "worst_lateness", to_seconds(thread.stats.worst_lateness));
    zval store;
    array_init(&store);
    add(&store, "entries", stored.entries);
    add(&store, "bytes", stored.bytes);
    add(&store, "hits", stored.hits);
    add(&store, "misses", stored.misses);
    add(&store, "evictions", stored.evictions);
    add_assoc_zval(return_value, "store", &store);
}
