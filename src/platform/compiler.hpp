// Optimiser hints, which each compiler spells in its own way.
#pragma once

#ifdef _MSC_VER
#define CHIME_INLINE __forceinline
#define CHIME_NOINLINE __declspec(noinline)
#define CHIME_PREFETCH(address) static_cast<void>(address)
#else
#define CHIME_INLINE inline __attribute__((always_inline))
#define CHIME_NOINLINE __attribute__((noinline))
#define CHIME_PREFETCH(address) __builtin_prefetch(address, 1)
#endif
