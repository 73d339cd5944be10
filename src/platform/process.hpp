// Acting on this process as a whole.
#pragma once

#include <string_view>

namespace chime::platform {

long process_id();

// Gives up after a moment if stderr is a pipe that nobody drains.
void write_to_stderr(std::string_view text);

bool is_signal(long number);
// On Windows every signal ends the process.
void signal_process(int number);

}  // namespace chime::platform
