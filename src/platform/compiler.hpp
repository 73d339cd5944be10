// Hints and built-ins, which each compiler spells in its own way.
#pragma once

#ifdef _MSC_VER
#include <intrin.h>
#define CHIME_RETURN_ADDRESS() _ReturnAddress()
#define CHIME_INLINE __forceinline
#define CHIME_NOINLINE __declspec(noinline)
#define CHIME_PREFETCH(address) static_cast<void>(address)
#else
#define CHIME_RETURN_ADDRESS() __builtin_return_address(0)
#define CHIME_INLINE inline __attribute__((always_inline))
#define CHIME_NOINLINE __attribute__((noinline))
#define CHIME_PREFETCH(address) __builtin_prefetch(address, 1)
#endif
