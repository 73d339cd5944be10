/* Another extension, which knows Chime only through its installed header. */
#include <php.h>
#include <pthread.h>

#include "ext/chime/include/chime.h"

struct globals {
    zend_long count;
    chime_timer* timer;
    pthread_t owner;
    _Atomic zend_long own_ticks;
    _Atomic zend_long stolen_ticks;
};

CHIME_CACHE_DEFINE()
static chime_resource globals_id;
static chime_key key;
#define CONSUMER_G(field) CHIMEG_FAST_STATIC(globals_id, struct globals*, field)

static int construct(void* copy) {
    ((struct globals*)copy)->count = 100;
    return 0;
}

static void tick(void* context) {
    struct globals* globals = context;
    pthread_equal(globals->owner, pthread_self()) ? globals->own_ticks++ : globals->stolen_ticks++;
}

static PHP_FUNCTION(consumer_count) {
    ZEND_PARSE_PARAMETERS_NONE();
    chime_bound_api->key_set(key, &CONSUMER_G(count));
    RETURN_LONG(++*(zend_long*)chime_bound_api->key_get(key));
}

static PHP_FUNCTION(consumer_start) {
    bool stealable = false;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "b", &stealable) == FAILURE) RETURN_THROWS();
    struct globals* globals = CHIMEG_BULK(globals_id, struct globals*);
    chime_bound_api->timer_destroy(globals->timer);
    globals->owner = pthread_self();
    globals->own_ticks = globals->stolen_ticks = 0;
    globals->timer = chime_bound_api->timer_create(tick, globals, stealable ? CHIME_STEALABLE : 0);
    RETURN_LONG(chime_bound_api->timer_start(globals->timer, 2000000, 2000000));
}

static PHP_FUNCTION(consumer_ticks) {
    ZEND_PARSE_PARAMETERS_NONE();
    array_init(return_value);
    add_assoc_long(return_value, "own", CONSUMER_G(own_ticks));
    add_assoc_long(return_value, "stolen", CONSUMER_G(stolen_ticks));
}

static PHP_MINIT_FUNCTION(consumer) {
    const chime_api* api = chime_find_api();
    if (api == NULL) return FAILURE;
    CHIME_BIND(api);
    globals_id = api->resource_allocate_fast(sizeof(struct globals), construct, NULL);
    key = api->key_create(NULL);
    return globals_id != 0 && key != 0 ? SUCCESS : FAILURE;
}

static PHP_MSHUTDOWN_FUNCTION(consumer) {
    chime_bound_api->timer_destroy(CONSUMER_G(timer));
    chime_bound_api->key_delete(key);
    chime_bound_api->resource_free(globals_id);
    return SUCCESS;
}

/* clang-format off */
ZEND_BEGIN_ARG_INFO(no_arguments, 0)
ZEND_END_ARG_INFO()
ZEND_BEGIN_ARG_INFO(one_argument, 0)
    ZEND_ARG_TYPE_INFO(0, stealable, _IS_BOOL, 0)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {
    PHP_FE(consumer_count, no_arguments)
    PHP_FE(consumer_start, one_argument)
    PHP_FE(consumer_ticks, no_arguments)
    PHP_FE_END
};
static const zend_module_dep dependencies[] = {ZEND_MOD_REQUIRED("chime") ZEND_MOD_END};

zend_module_entry consumer_module_entry = {
    STANDARD_MODULE_HEADER_EX, NULL, dependencies, "consumer", functions, PHP_MINIT(consumer), PHP_MSHUTDOWN(consumer),
    NULL, NULL, NULL, "1", STANDARD_MODULE_PROPERTIES
};

ZEND_GET_MODULE(consumer)
