/* Chime's C interface: thread-local keys and resources, accessor macros in the manner of PHP's TSRMG, and timers.
 * Plain C99 and valid C++. A module reaches Chime only through a chime_api table, never through a data symbol. */
#ifndef CHIME_H
#define CHIME_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CHIME_API_VERSION 1

/* The low half of an id is the byte offset of its slot and the high half is a generation. Zero is never valid. */
typedef uint64_t chime_id;
typedef chime_id chime_key;
typedef chime_id chime_resource;

/* Receives zeroed memory that is aligned to CHIME_ALIGNMENT, and returns 0 on success. */
typedef int (*chime_constructor)(void* copy);
typedef void (*chime_destructor)(void* value);
typedef void (*chime_visitor)(void* copy, void* context);

#define CHIME_ALIGNMENT 64

/* Every thread has at least this many slots, so a fast id needs no bounds check. The first one stays empty. */
#define CHIME_FAST_SLOTS 128

/* The value counts only while the id matches. */
typedef struct chime_slot {
    chime_id id;
    void* value;
} chime_slot;

/* One thread's slots. Its address holds for as long as the thread lives and Chime stays loaded. */
typedef struct chime_view {
    chime_slot* slots;
    size_t bytes;
} chime_view;

/* A native timer belongs to the thread that starts it. Its callback must not call into PHP. */
typedef struct chime_timer chime_timer;
typedef void (*chime_callback)(void* context);

/* Any thread may use such a timer, and another thread runs its callback when its owner is late. */
#define CHIME_STEALABLE 1U

/* Functions are only ever appended: check `size` before calling one that is newer than the first release. */
typedef struct chime_api {
    uint32_t version;
    uint32_t size;

    /* Ids are 0 on failure. An int is 0 on success, and -1 for a dead id or a lack of memory. */
    chime_key (*key_create)(chime_destructor destructor);
    int (*key_delete)(chime_key key);
    void* (*key_get)(chime_key key);
    int (*key_set)(chime_key key, void* value);

    chime_resource (*resource_allocate)(size_t size, chime_constructor constructor, chime_destructor destructor);
    chime_resource (*resource_allocate_fast)(size_t size, chime_constructor constructor, chime_destructor destructor);
    int (*resource_free)(chime_resource id);
    void* (*resource_fetch)(chime_resource id);
    void* (*resource_peek)(chime_resource id);
    void (*resource_visit)(chime_resource id, chime_visitor visitor, void* context);

    void (*thread_free)(void);
    const chime_view* (*thread_view)(void);

    /* Times are nanoseconds on the monotonic clock. */
    int64_t (*now)(void);
    /* NULL when memory has run out. */
    chime_timer* (*timer_create)(chime_callback callback, void* context, unsigned flags);
    /* Fires after `delay`, then every `period` if that is more than 0; it also resets a pending timer. Like timer_stop,
     * it gives 1 if it prevented a firing and 0 if not. On failure it gives minus an errno value, and is stopped. */
    int (*timer_start)(chime_timer* timer, int64_t delay, int64_t period);
    /* Stopping, starting and destroying wait for a callback that another thread is running. */
    int (*timer_stop)(chime_timer* timer);
    void (*timer_destroy)(chime_timer* timer);
    /* Runs this thread's callbacks that are due. A thread that runs PHP need not call this. */
    void (*run_due)(void);
    /* Runs them for `duration`, and steals overdue ones. 0, or -1 if a signal or a lack of memory ended it early. */
    int (*sleep)(int64_t duration);
} chime_api;

/* NULL unless Chime offers that version. A program that links the core calls this; an extension uses the next one. */
#ifndef CHIME_EXPORT
#define CHIME_EXPORT
#endif
CHIME_EXPORT const chime_api* chime_get_api(uint32_t version);

#ifdef PHP_VERSION_ID
/* For MINIT and later, in any load order; NULL if Chime is not loaded. List ZEND_MOD_REQUIRED("chime") among the
 * module's dependencies, so that PHP shuts the module down before Chime. */
static inline const chime_api* chime_find_api(void) {
    const zend_module_entry* module = (zend_module_entry*)zend_hash_str_find_ptr(&module_registry, ZEND_STRL("chime"));
    const chime_api* (*get_api)(uint32_t) = NULL;
    DL_HANDLE library = NULL;
    if (module == NULL) return NULL;
        /* A module that is built into PHP has no handle of its own. */
#ifdef _WIN32
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       module->name, &library);
#else
    library = module->handle != NULL ? module->handle : RTLD_DEFAULT;
#endif
    *(void**)&get_api = (void*)DL_FETCH_SYMBOL(library, "chime_get_api");
    return get_api != NULL ? get_api(CHIME_API_VERSION) : NULL;
}
#endif

/* musl refuses to load a library that uses the initial-exec model. */
#if defined(_MSC_VER)
#define CHIME_THREAD_LOCAL __declspec(thread)
#elif defined(__GLIBC__)
#define CHIME_THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))
#else
#define CHIME_THREAD_LOCAL __thread
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define CHIME_HIDDEN __attribute__((visibility("hidden")))
#else
#define CHIME_HIDDEN
#endif

#if defined(__GNUC__)
#define CHIME_LIKELY(condition) __builtin_expect(!!(condition), 1)
#else
#define CHIME_LIKELY(condition) (condition)
#endif

static inline chime_slot* chime_slot_of(const chime_view* view, chime_id id) {
    return (chime_slot*)((char*)view->slots + (uint32_t)id);
}

static inline int chime_fast_hit(const chime_view* view, chime_id id) {
    return CHIME_LIKELY(chime_slot_of(view, id)->id == id) != 0;
}

static inline int chime_hit(const chime_view* view, chime_id id) {
    return CHIME_LIKELY((uint32_t)id < view->bytes) && chime_fast_hit(view, id);
}

/* A module says CHIME_CACHE_DEFINE() in one file and CHIME_CACHE_EXTERN() in the others, then CHIME_BIND(api) once.
 * A miss updates the thread's cache, so CHIME_CACHE_UPDATE() is never required. */
#define CHIME_CACHE_EXTERN()                              \
    extern CHIME_HIDDEN const chime_api* chime_bound_api; \
    extern CHIME_HIDDEN CHIME_THREAD_LOCAL const chime_view* chime_cached_view;

#define CHIME_CACHE_DEFINE()                                                          \
    static chime_slot chime_no_slots[CHIME_FAST_SLOTS];                               \
    static const chime_view chime_no_view = {chime_no_slots, sizeof(chime_no_slots)}; \
    CHIME_HIDDEN const chime_api* chime_bound_api;                                    \
    CHIME_HIDDEN CHIME_THREAD_LOCAL const chime_view* chime_cached_view = &chime_no_view;

#define CHIME_BIND(api) ((void)(chime_bound_api = (api)))
#define CHIME_CACHE_UPDATE() ((void)(chime_cached_view = chime_bound_api->thread_view()))

#define CHIME_CACHED_FETCH(hit, id)                                                         \
    (CHIME_LIKELY(hit(chime_cached_view, id)) ? chime_slot_of(chime_cached_view, id)->value \
                                              : (CHIME_CACHE_UPDATE(), chime_bound_api->resource_fetch(id)))

/* `type` is a pointer type, and `id` may be evaluated more than once. The first access on a thread constructs its
 * copy. The _BULK forms give NULL when that fails; the others do not check. The _FAST forms take only fast ids. */
#define CHIMEG_BULK(id, type) ((type)chime_bound_api->resource_fetch(id))
#define CHIMEG_BULK_STATIC(id, type) ((type)CHIME_CACHED_FETCH(chime_hit, id))
#define CHIMEG_FAST_BULK(id, type) CHIMEG_BULK(id, type)
#define CHIMEG_FAST_BULK_STATIC(id, type) ((type)CHIME_CACHED_FETCH(chime_fast_hit, id))

#define CHIMEG(id, type, element) (CHIMEG_BULK(id, type)->element)
#define CHIMEG_STATIC(id, type, element) (CHIMEG_BULK_STATIC(id, type)->element)
#define CHIMEG_FAST(id, type, element) (CHIMEG_FAST_BULK(id, type)->element)
#define CHIMEG_FAST_STATIC(id, type, element) (CHIMEG_FAST_BULK_STATIC(id, type)->element)

#ifdef __cplusplus
}
#endif

#endif
