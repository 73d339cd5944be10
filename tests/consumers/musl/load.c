/* Built twice with musl: as a library that uses the static accessor macro, and as a program that loads it. */
#include <chime.h>
#include <dlfcn.h>

#ifdef LIBRARY
CHIME_CACHE_DEFINE()

int read_twice(const chime_api* api, chime_resource id) {
    CHIME_BIND(api);
    const int missed = *CHIMEG_FAST_BULK_STATIC(id, int*);
    return missed + *CHIMEG_FAST_BULK_STATIC(id, int*);
}
#else
static int through_table = 1;
static int through_cache = 20;
static chime_slot slots[CHIME_FAST_SLOTS] = {{0, NULL}, {sizeof(chime_slot), &through_cache}};
static const chime_view view = {slots, sizeof slots};

static const chime_view* thread_view(void) { return &view; }
static void* fetch(chime_resource id) { return id != 0 ? &through_table : NULL; }

int main(int count, char** arguments) {
    const chime_api api = {.resource_fetch = fetch, .thread_view = thread_view};
    void* library = count == 2 ? dlopen(arguments[1], RTLD_NOW) : NULL;
    if (library == NULL) return 2;
    int (*read_twice)(const chime_api*, chime_resource) = dlsym(library, "read_twice");
    return read_twice(&api, sizeof(chime_slot)) == 21 ? 0 : 1;
}
#endif
