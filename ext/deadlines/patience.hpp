// How long a deadline that is due waits for the clean-up code inside its work.
#pragma once

#include "ext/deadlines/deadline.hpp"

namespace chime::ext {

// For one that is due: whether it has to wait for now. The first call starts its patience.
bool waits(Deadline& deadline, Nanos now);

// After waits(): whether finally blocks are to be left to finish.
bool spares_finally(const Deadline& deadline, Nanos now);

// Sets `try_at`, for one that is due and has not landed.
void put_off(Deadline& deadline, Nanos now);

// When it would land if the code stayed where it is.
Nanos end_of_patience(const Deadline& deadline);

// Frees `deadline.awaited`.
void stop_awaiting(Deadline& deadline);

}  // namespace chime::ext
