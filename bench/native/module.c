/* An extension that times Chime's C interface from a loaded library, for bench/native.php. */
#include <php.h>
#include <pthread.h>
#include <stdatomic.h>

#include "include/chime.h"

struct globals {
    long number;
};

CHIME_CACHE_DEFINE()
ZEND_TSRMLS_CACHE_DEFINE()
static const chime_api* api;
static chime_resource chime_globals;
static ts_rsrc_id php_globals;
static pthread_key_t key;

enum { kAccesses = 20000000, kStealable = 1000 };

/* The barrier makes each access a fresh one, as it is in separate functions. */
#define ONCE(access) \
    sum += (access); \
    __asm__ volatile("" : "+r"(sum)::"memory");
#define TIME(name, access)                                               \
    if (zend_string_equals_literal(how, name)) {                         \
        long sum = 0;                                                    \
        const int64_t start = api->now();                                \
        for (int i = 0; i < kAccesses / 4; i++) {                        \
            ONCE(access) ONCE(access) ONCE(access) ONCE(access)          \
        }                                                                \
        RETURN_DOUBLE((double)(api->now() - start) / (double)kAccesses); \
    }

/* Nanoseconds for one access. */
static PHP_FUNCTION(bench_access) {
    zend_string* how = NULL;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "S", &how) == FAILURE) RETURN_THROWS();
    TIME("CHIMEG_STATIC", CHIMEG_STATIC(chime_globals, struct globals*, number))
    TIME("pthread_getspecific", ((struct globals*)pthread_getspecific(key))->number)
    TIME("TSRMG", TSRMG(php_globals, struct globals*, number))
}

struct firing {
    chime_timer* timer;
    int64_t due;
    int64_t lateness;
    atomic_int calls;
};

static atomic_int fired;

static void note(void* context) {
    struct firing* firing = context;
    firing->lateness = api->now() - firing->due;
    firing->calls++;
    fired++;
}

/* Arms stealable timers for one second, at that much apart, and spins in C. Gives how late each was, in nanoseconds. */
static PHP_FUNCTION(bench_steal) {
    zend_long apart = 0;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "l", &apart) == FAILURE) RETURN_THROWS();
    static struct firing firings[kStealable];
    for (int i = 0; i < kStealable; i++) {
        const int64_t delay = 1000000000 + i * apart;
        firings[i].timer = api->timer_create(note, &firings[i], CHIME_STEALABLE);
        firings[i].due = api->now() + delay;
        if (api->timer_start(firings[i].timer, delay, 0) < 0) RETURN_NULL();
    }
    while (fired < kStealable) {
    }
    array_init(return_value);
    for (int i = 0; i < kStealable; i++) {
        api->timer_destroy(firings[i].timer);
        if (firings[i].calls == 1) add_next_index_long(return_value, firings[i].lateness);
    }
}

static PHP_MINIT_FUNCTION(bench) {
    static struct globals plain;
    ZEND_TSRMLS_CACHE_UPDATE();
    api = chime_find_api();
    CHIME_BIND(api);
    chime_globals = api->resource_allocate(sizeof plain, NULL, NULL);
    ts_allocate_id(&php_globals, sizeof plain, NULL, NULL);
    pthread_key_create(&key, NULL);
    pthread_setspecific(key, &plain);
    return SUCCESS;
}

/* clang-format off */
ZEND_BEGIN_ARG_INFO(one_argument, 0)
    ZEND_ARG_INFO(0, value)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {
    PHP_FE(bench_access, one_argument)
    PHP_FE(bench_steal, one_argument)
    PHP_FE_END
};

zend_module_entry bench_module_entry = {
    STANDARD_MODULE_HEADER, "chime_bench", functions, PHP_MINIT(bench), NULL, NULL, NULL, NULL, "1",
    STANDARD_MODULE_PROPERTIES
};

ZEND_GET_MODULE(bench)
