// Copies a PHP value into nodes. It runs no PHP code and takes no memory from the request, so nothing interrupts it.
#pragma once

#include "ext/store/nodes.hpp"

namespace chime::ext::store {

inline constexpr std::uint32_t kMaxDepth = 512;

// Why a value was not stored.
enum class Failure : std::uint8_t { kNone, kObject, kResource, kTooDeep, kRecursive, kFull, kHeld, kNoMemory, kThrown };

// References are followed, and what the source shares stays shared. An object whose handle is a key of `objects`
// becomes an IS_PTR that holds the handle; any other is a failure. With `objects`, the source is one level deeper than
// the user's value. The result is the caller's to drop.
Failure copy_value(Nodes& nodes, zval* source, const HashTable* objects, std::size_t budget, zval& result);

}  // namespace chime::ext::store
