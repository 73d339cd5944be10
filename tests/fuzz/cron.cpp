// A libFuzzer target: any text gives a printable refusal, or a schedule whose runs are consistent. See tools/fuzz.
#include <algorithm>
#include <cstdlib>
#include <functional>

#include "src/cron/parser.hpp"

namespace {

using namespace chime::cron;

// The clocks go forward and back in turn, every five days.
class RestlessZone final : public Zone {
public:
    static constexpr Seconds kPeriod = 5 * kDay;

    explicit RestlessZone(Seconds shift) : shift_(shift) {}
    [[nodiscard]] Seconds offset(Seconds time) const override { return time / kPeriod % 2 * shift_; }

private:
    Seconds shift_;
};

void require(bool holds) {
    if (!holds) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    Parsed parsed;
    Problem problem;
    const bool accepted = parse(text, parsed, problem);
    const std::string_view message = problem.c_str();
    require(accepted == message.empty());
    require(std::all_of(message.begin(), message.end(), [](char c) { return c >= ' ' && c <= '~'; }));
    if (!accepted) return 0;

    // The start is within a day of a clock change, and the change is up to a day long.
    const auto seed = static_cast<Seconds>(std::hash<std::string_view>{}(text) >> 1);
    const Seconds after = (1 + seed % 9973) * RestlessZone::kPeriod + seed % (2 * kDay) - kDay;
    const RestlessZone zone(seed % 49 * 1800);
    const Schedule& schedule = parsed.schedule;
    const std::optional<Seconds> due = schedule.next(after, zone);
    if (!due) {
        require(!schedule.fixed_time && schedule.next(after, RestlessZone(0)));
        return 0;
    }
    require(*due > after);
    if (schedule.every != 0) return 0;
    require(schedule.next(*due - 1, zone) == due);
    require(schedule.next(after + seed % (*due - after), zone) == due);
    return 0;
}
