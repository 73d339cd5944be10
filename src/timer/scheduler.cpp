#include "src/timer/scheduler.hpp"

#include <cerrno>
#include <mutex>

#include "src/platform/thread.hpp"

namespace chime {

Scheduler* Scheduler::create() {
    if (!ready_) {
        static const bool fork_safe = platform::on_fork(nullptr, nullptr, [] {
            if (Scheduler* scheduler = peek()) scheduler->clear();
        });
        static std::mutex mutex;
        const std::lock_guard lock(mutex);
        if (!ready_) ready_ = fork_safe && storage_.allocate();
    }
    return ready_ ? storage_.get() : nullptr;
}

void Scheduler::shutdown() {
    Thieves::stop_helpers();
    if (ready_.exchange(false)) storage_.free();
    Alarm::stop_monitor();
}

Scheduler::~Scheduler() {
    clear();
    Thieves::withdraw(loot_);
}

void Scheduler::clear() {
    queue_.clear([](Timer& /*timer*/) {});
    alarm_at_ = kNever;
}

int Scheduler::ring_at(Nanos time) {
    const Connector connect = connector_;
    const int error = time == kNever || alarm_.attached() || connect == nullptr ? 0 : connect(alarm_);
    alarm_at_ = error == 0 ? time : kNever;
    alarm_.set(time);
    return error;
}

void Scheduler::disconnect() {
    alarm_.detach();
    alarm_at_ = kNever;
}

void Scheduler::reconnect() { ring_at(next_due()); }

Nanos Scheduler::next_due() { return running_ ? kNever : std::min(queue_.next_wake(), loot_.earliest.load()); }

void Scheduler::run_due() {
    if (running_) return;
    running_ = true;
    const Nanos now = platform::monotonic_now();
    // A timer that a callback starts waits for the next call, even when it is due at once.
    const std::uint64_t last = sequence_;
    for (;;) {
        auto* timer = static_cast<NativeTimer*>(queue_.due(now));
        if (timer == nullptr && queue_.earliest() <= now && !queue_.out_of_memory()) continue;
        const Nanos limit = timer != nullptr ? timer->when : now;
        if (loot_.earliest <= limit && Thieves::run_own(loot_, limit)) continue;
        if (timer == nullptr || timer->order > last) break;
        timer->consume(queue_, timer->period == 0 ? now : platform::monotonic_now());
        timer->callback_(timer->context_);
    }
    running_ = false;
    reconnect();
}

bool Scheduler::sleep_for(Nanos delay) {
    const Nanos deadline = clock_.end_of(delay);
    const auto idle = [this](Nanos timeout) { return running_ ? platform::poll({}, timeout) : Thieves::idle(timeout); };
    do {
        if (punctual_.wait_until(std::min(deadline, next_due()), idle) == platform::Wake::kSignal) return false;
        run_due();
    } while (platform::monotonic_now() < deadline);
    return true;
}

NativeTimer::~NativeTimer() {
    if (is_stealable()) {
        Thieves::stop(*this, true);
    } else {
        stop();
    }
}

NativeTimer::Started NativeTimer::start(Nanos delay, Nanos interval) {
    Scheduler* scheduler = Scheduler::current();
    if (scheduler == nullptr) return {ENOMEM, stop()};
    delay = std::max<Nanos>(delay, 0);
    interval = std::max<Nanos>(interval, 0);
    const Nanos now = scheduler->clock_.start_of(delay);
    const Nanos due = later(now, delay);
    if (is_stealable()) {
        const Started started = Thieves::start(*this, scheduler->loot_, due, interval, now);
        scheduler->ring_by(due);  // if this thread cannot be interrupted, the timer is stolen
        return started;
    }
    Started started{0, pending()};
    owner_ = scheduler;
    period = interval;
    order = ++scheduler->sequence_;
    started.error = scheduler->queue_.arm(*this, due, now) ? scheduler->ring_by(due) : ENOMEM;
    if (started.error != 0) stop();
    return started;
}

bool NativeTimer::stop() {
    if (is_stealable()) return Thieves::stop(*this, false);
    return pending() && owner_->queue_.stop(*this);
}

bool NativeTimer::is_pending() const { return is_stealable() ? Thieves::is_pending(*this) : pending(); }

}  // namespace chime
