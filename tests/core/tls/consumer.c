#include "tests/core/tls/consumer.h"

CHIME_CACHE_DEFINE()

int consumer_count(chime_resource ordinary, chime_resource fast) {
    CHIMEG_FAST_STATIC(fast, struct Globals*, count)++;
    CHIMEG_FAST_BULK_STATIC(fast, struct Globals*)->count++;
    CHIMEG_FAST_BULK(fast, struct Globals*)->count++;
    CHIMEG_FAST(fast, struct Globals*, count)++;
    CHIMEG_STATIC(ordinary, struct Globals*, count)++;
    CHIMEG_BULK_STATIC(ordinary, struct Globals*)->count++;
    CHIMEG_BULK(ordinary, struct Globals*)->count++;
    return ++CHIMEG(ordinary, struct Globals*, count) + CHIMEG(fast, struct Globals*, count);
}
