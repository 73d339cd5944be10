#include "ext/store/store.hpp"

#include "ext/store/casts.hpp"
#include "ext/store/root.hpp"
#include "ext/store/table.hpp"
#include "src/tls/thread_local.hpp"

namespace chime::ext {

using namespace store;

namespace {

constinit tls::ThreadLocal<Table> tables;

}  // namespace

Table* store::this_threads_table() { return tables.get(); }

bool start_store() {
    if (!tables.allocate()) return false;
    choose_root_source();
    override_object_writers();
    return true;
}

void stop_store() { tables.free(); }

void begin_store_request() {
    note_root();
    if (Table* table = tables.peek()) table->nodes.begin_request();
}

void end_store_request() {
    forget_root();
    if (Table* table = tables.peek()) table->nodes.end_request(zend_memory_peak_usage(true), !CG(unclean_shutdown));
}

void shift_store_times(Nanos delta) {
    if (Table* table = tables.peek()) table->shift_times(delta);
}

StoreStats store_stats() {
    const Table* table = tables.peek();
    return table != nullptr ? table->stats : StoreStats{};
}

}  // namespace chime::ext
