#include "src/platform/process.hpp"

#include <poll.h>
#include <unistd.h>

#include <csignal>

namespace chime::platform {

long process_id() { return getpid(); }

void write_to_stderr(std::string_view text) {
    pollfd writable{STDERR_FILENO, POLLOUT, 0};
    if (::poll(&writable, 1, 100) != 1 || writable.revents != POLLOUT) return;
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

bool is_signal(long number) { return number > 0 && number < NSIG; }

void signal_process(int number) { kill(getpid(), number); }

}  // namespace chime::platform
