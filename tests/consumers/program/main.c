#include <chime.h>

CHIME_CACHE_DEFINE()
static chime_resource id;

static void count(void* context) { *CHIMEG_BULK_STATIC(id, int*) += *(int*)context; }

int main(void) {
    const chime_api* api = chime_get_api(CHIME_API_VERSION);
    CHIME_BIND(api);
    id = api->resource_allocate(sizeof(int), NULL, NULL);
    int step = 7;
    chime_timer* timer = api->timer_create(count, &step, 0);
    const int started = api->timer_start(timer, 1000000, 0);
    api->sleep(2000000);
    api->timer_destroy(timer);
    return started == 0 && *CHIMEG_BULK(id, int*) == 7 && chime_get_api(CHIME_API_VERSION + 1) == NULL ? 0 : 1;
}
