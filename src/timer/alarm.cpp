// The monitor. Its `mutex` guards the list of alarms, the thread handle and `stopping`.
//
// No alarm is overslept: the monitor stores kNever in `wakes_at` and then reads each alarm, while an owner stores its
// alarm and then reads `wakes_at`. All four are sequentially consistent, so either the scan sees the new time or the
// owner sees that it has to notify.
#include "src/timer/alarm.hpp"

#include <cerrno>
#include <mutex>
#include <new>

#include "src/platform/thread.hpp"
#include "src/timer/punctual.hpp"

namespace chime {

class Monitor {
public:
    // Never destroyed: a process may exit while the thread runs.
    static Monitor& instance() {
        alignas(Monitor) static char storage[sizeof(Monitor)];
        static auto* monitor = new (storage) Monitor;
        return *monitor;
    }

    int add(Alarm& alarm, Alarm::Bell bell, void* context) {
        // Outside the lock, since fork holds the C library's own lock while it waits for ours.
        static const bool fork_safe = platform::on_fork(
            [] { instance().mutex_.lock(); }, [] { instance().mutex_.unlock(); }, [] { instance().reset_in_child(); });
        if (!fork_safe) return ENOMEM;
        const std::lock_guard lock(mutex_);
        if (!thread_.started()) {
            if (!event_.open()) return EMFILE;
            if (const int error = thread_.start("chime-monitor", [] { instance().run(); })) return error;
        }
        alarm.bell_ = bell;
        alarm.context_ = context;
        alarms_.move_to_front(alarm);
        return 0;
    }

    void remove(Alarm& alarm) {
        const std::lock_guard lock(mutex_);
        unlink(alarm);
    }

    void wake_by(Nanos time) {
        if (time < wakes_at_.load()) event_.notify();
    }

    void stop() {
        {
            const std::lock_guard lock(mutex_);
            if (!thread_.started()) return;
            stopping_ = true;
        }
        event_.notify();
        thread_.join();
        const std::lock_guard lock(mutex_);
        reset();
    }

private:
    void run() {
        Punctual punctual;
        for (;;) {
            Nanos next = kNever;
            {
                const std::lock_guard lock(mutex_);
                if (stopping_) return;
                wakes_at_ = kNever;
                next = ring_due_alarms();
            }
            wakes_at_ = next;
            punctual.wait_until(next, [this](Nanos timeout) { return event_.wait(timeout); });
        }
    }

    static void ring(Alarm& alarm) {
        if (alarm.rattling()) {
            constexpr Nanos kRattleTime = 15 * kMicrosecond;
            for (const Nanos end = platform::monotonic_now() + kRattleTime; platform::monotonic_now() < end;) {
                alarm.bell_(alarm.context_);
            }
            alarm.rattling_ = false;
        }
        alarm.rung_ = true;
        alarm.bell_(alarm.context_);
    }

    // Returns the earliest of the rest.
    Nanos ring_due_alarms() {
        const Nanos now = platform::monotonic_now();
        Nanos next = kNever;
        for (Alarm* alarm = alarms_.front(); alarm != nullptr; alarm = alarm->link_.next) {
            Nanos at = alarm->at_.load();
            while (at <= now && !alarm->at_.compare_exchange_weak(at, kNever)) {
            }
            if (at <= now) {
                ring(*alarm);
            } else {
                next = std::min(next, at);
            }
        }
        return next;
    }

    void unlink(Alarm& alarm) {
        alarms_.erase(alarm);
        alarm.bell_ = nullptr;
        alarm.at_ = kNever;
        alarm.rung_ = alarm.rattling_ = false;
    }

    void reset() {
        while (Alarm* alarm = alarms_.front()) unlink(*alarm);
        thread_ = {};
        event_.close();
        wakes_at_ = kNever;
        stopping_ = false;
    }

    void reset_in_child() {
        reset();
        mutex_.unlock();
    }

    std::mutex mutex_;
    List<Alarm, &Alarm::link_> alarms_;
    platform::Thread thread_;
    bool stopping_ = false;
    platform::Event event_;
    alignas(64) std::atomic<Nanos> wakes_at_ = kNever;
};

int Alarm::attach(Bell bell, void* context) { return attached() ? 0 : Monitor::instance().add(*this, bell, context); }

void Alarm::detach() {
    if (attached()) Monitor::instance().remove(*this);
}

void Alarm::set(Nanos at) {
    if (!attached()) return;
    at_ = at;
    Monitor::instance().wake_by(at);
}

void Alarm::stop_monitor() { Monitor::instance().stop(); }

}  // namespace chime
