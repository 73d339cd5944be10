/* A C99 module that knows Chime only by its public header. */
#ifndef CHIME_TESTS_CONSUMER_H
#define CHIME_TESTS_CONSUMER_H

#include "include/chime.h"

#ifdef __cplusplus
extern "C" {
#endif

CHIME_CACHE_EXTERN()

struct Globals {
    int count;
};

/* Adds 1 through each of the eight macros, and returns the sum. */
int consumer_count(chime_resource ordinary, chime_resource fast);

#ifdef __cplusplus
}
#endif

#endif
