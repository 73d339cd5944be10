// A Trace Event file for each process, with a lane for each thread. The file is complete JSON after every event, so it
// survives a process that is killed.
//
// Who may touch what: start() and stop() need the process to be quiet. Any thread may record; one lock guards the file.
#pragma once

#include <atomic>
#include <string_view>

#include "src/platform/time.hpp"

namespace chime::trace {

// The file is created at the first event. A forked child makes its own.
[[nodiscard]] bool start(std::string_view folder, std::size_t most_bytes);
void stop();

namespace detail {
inline std::atomic<bool> enabled = false;
}

inline bool enabled() { return detail::enabled.load(std::memory_order_relaxed); }

// Something that the calling thread did from `began`, on the monotonic clock, until now. `name` may be any bytes.
void record(const char* category, std::string_view name, Nanos began, Nanos lateness);

}  // namespace chime::trace
