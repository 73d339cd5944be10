#include "src/trace/trace.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <mutex>
#include <utility>

#include "include/chime.h"
#include "src/platform/file.hpp"
#include "src/platform/process.hpp"
#include "src/platform/thread.hpp"
#include "src/tls/thread_id.hpp"
#include "src/trace/json.hpp"

namespace chime::trace {
namespace {

constexpr std::string_view kEnd = "\n]\n";
constexpr std::size_t kLongestEvent = 1024;

struct State {
    std::mutex mutex;
    std::array<char, 4096> folder{};
    std::size_t most_bytes = 0;
    std::FILE* file = nullptr;
    std::size_t bytes = 0;  // before kEnd
    unsigned generation = 0;
} state;

// The generation of the file in which this thread's lane has its name.
CHIME_THREAD_LOCAL unsigned named_in = 0;

void close_file() {
    if (state.file != nullptr) std::fclose(std::exchange(state.file, nullptr));
}

bool open_file() {
    std::array<char, sizeof state.folder + 64> path{};
    std::snprintf(path.data(), path.size(), "%s/chime-%ld-%lld.json", state.folder.data(), platform::process_id(),
                  static_cast<long long>(platform::wall_now() / kMicrosecond));
    state.file = platform::create_private_file(path.data());
    state.bytes = 0;
    ++state.generation;
    if (state.file != nullptr) return true;
    std::snprintf(path.data(), path.size(), "Chime: cannot create a file in chime.trace_dir: %s\n",
                  std::strerror(errno));
    platform::write_to_stderr(path.data());
    return false;
}

// `fields` holds those that the event's kind has beyond its name and its lane.
bool append(const char* name, const char* fields) {
    char event[kLongestEvent];
    const int length = std::snprintf(event, sizeof event, R"(%s{"name":"%s","pid":%ld,"tid":%llu,%s}%s)",
                                     state.bytes == 0 ? "[\n" : ",\n", name, platform::process_id(),
                                     static_cast<unsigned long long>(tls::thread_id()), fields, kEnd.data());
    const bool written = std::fseek(state.file, static_cast<long>(state.bytes), SEEK_SET) == 0 &&
                         std::fputs(event, state.file) >= 0 && std::fflush(state.file) == 0;
    state.bytes += static_cast<std::size_t>(length) - kEnd.size();
    return written;
}

}  // namespace

bool start(std::string_view folder, std::size_t most_bytes) {
    static const bool fork_safe = platform::on_fork([] { state.mutex.lock(); }, [] { state.mutex.unlock(); },
                                                    [] {
                                                        close_file();
                                                        detail::enabled = state.folder[0] != '\0';
                                                        state.mutex.unlock();
                                                    });
    if (!fork_safe || folder.size() >= state.folder.size()) return false;
    state.folder[folder.copy(state.folder.data(), folder.size())] = '\0';
    state.most_bytes = most_bytes;
    detail::enabled = true;
    return true;
}

void stop() {
    detail::enabled = false;
    state.folder[0] = '\0';
    close_file();
}

void record(const char* category, std::string_view name, Nanos began, Nanos lateness) {
    char escaped[kLongestEvent / 2];
    escape_json(name, escaped);
    // Whole nanoseconds with an exponent, since a locale could put a comma into a fraction.
    char fields[256];
    std::snprintf(fields, sizeof fields, R"("cat":"%s","ph":"X","ts":%llde-3,"dur":%llde-3,"args":{"late_us":%llde-3})",
                  category, static_cast<long long>(began), static_cast<long long>(platform::monotonic_now() - began),
                  static_cast<long long>(lateness));

    const std::lock_guard lock(state.mutex);
    bool goes_on = enabled() && (state.file != nullptr || open_file());
    if (goes_on && state.bytes + 3 * kLongestEvent > state.most_bytes) {
        append("the trace is full", fields);
        goes_on = false;
    }
    if (goes_on && std::exchange(named_in, state.generation) != state.generation) {
        char lane[96];
        std::snprintf(lane, sizeof lane, R"("ph":"M","args":{"name":"thread %llu"})",
                      static_cast<unsigned long long>(tls::thread_id()));
        append("thread_name", lane);
    }
    detail::enabled = goes_on && append(escaped, fields);
}

}  // namespace chime::trace
