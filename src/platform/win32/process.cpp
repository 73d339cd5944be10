#include "src/platform/process.hpp"

#include <windows.h>

namespace chime::platform {

long process_id() { return static_cast<long>(GetCurrentProcessId()); }

void write_to_stderr(std::string_view text) {
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
}

bool is_signal(long number) { return number > 0 && number < 65; }

// The exit code is the one that a shell would report.
void signal_process(int number) { TerminateProcess(GetCurrentProcess(), static_cast<UINT>(128 + number)); }

}  // namespace chime::platform
