#include "src/timer/thieves.hpp"

#include <array>
#include <cerrno>
#include <condition_variable>
#include <mutex>
#include <new>
#include <thread>

#include "src/platform/thread.hpp"
#include "src/trace/trace.hpp"

namespace chime {

class Thieves::State {
public:
    using Lock = std::unique_lock<std::mutex>;

    // Never destroyed: a process may exit while helpers run.
    static State& instance() {
        alignas(State) static char storage[sizeof(State)];
        static auto* state = new (storage) State;
        return *state;
    }

    Lock lock() { return Lock(mutex_); }

    NativeTimer::Started start(NativeTimer& timer, Loot& mine, Nanos when, Nanos period, Nanos now) {
        Lock held = lock();
        NativeTimer::Started started{0, halt(held, timer)};
        const Run* run = run_of(timer);
        Loot* owner = run != nullptr && run->owner != nullptr ? run->owner : &mine;
        mine.ever_used = true;
        timer.loot_ = owner;
        timer.period = period;
        timer.order = ++sequence_;
        started.error = helper_count_ == 0 ? add_helper() : 0;
        if (started.error == 0 && !owner->queue.arm(timer, when, now)) started.error = ENOMEM;
        if (started.error != 0) return started;
        owners_.move_to_front(*owner);
        publish(*owner);
        return started;
    }

    bool stop(NativeTimer& timer, bool destroying) {
        Lock held = lock();
        const bool prevented = halt(held, timer);
        if (Run* run = destroying ? run_of(timer) : nullptr) run->timer = nullptr;
        return prevented;
    }

    // Runs the first timer that is due by `limit`. False if none is.
    bool run_first(Lock& held, Loot& loot, Nanos limit, bool stolen) {
        auto* timer = static_cast<NativeTimer*>(loot.queue.due(limit));
        const Nanos now = platform::monotonic_now();
        // A callback never runs beside itself: a tick is skipped, and a one-shot timer waits.
        const Nanos lateness = timer != nullptr ? now - timer->when : 0;
        const bool busy = timer != nullptr && run_of(*timer) != nullptr;
        if (busy && timer->period == 0) {
            static_cast<void>(loot.queue.arm(*timer, now + kOwnersTurn, now));
        } else if (timer != nullptr) {
            timer->consume(loot.queue, now);
        }
        publish(loot);
        if (timer == nullptr || busy) return loot.earliest <= limit && !loot.queue.out_of_memory();

        if (stolen) ++loot.stolen;
        Run run{timer, &loot};
        runs_.move_to_front(run);
        const NativeTimer::Callback callback = timer->callback_;
        void* context = timer->context_;
        held.unlock();
        callback(context);
        if (stolen && trace::enabled()) trace::record("steal", "stolen timer", now, lateness);
        held.lock();
        runs_.erase(run);
        finished_.notify_all();
        return true;
    }

    platform::Wake idle(Nanos timeout) {
        Idler idler{kOwnersTurn};
        if (timeout == 0 || !idler.event.open()) return platform::poll({}, timeout);
        Lock held = lock();
        if (in_callback()) {
            held.unlock();
            return platform::poll({}, timeout);
        }
        // One idle thread is on duty, so that a late timer does not wake them all.
        idlers_.move_to_front(idler);
        const platform::Wake wake = wait_for_loot(held, idler, timeout);
        const bool on_duty = idlers_.front() == &idler;
        idlers_.erase(idler);
        if (on_duty && idlers_.front() != nullptr) alert(*idlers_.front(), earliest());
        if (wake == platform::Wake::kSignal) return wake;
        if (Loot* victim = overdue(idler)) run_first(held, *victim, platform::monotonic_now(), true);
        return platform::Wake::kElapsed;
    }

    void withdraw(Loot& loot) {
        const Lock held = lock();
        empty(loot);
        for (Run* run = runs_.front(); run != nullptr; run = run->link.next) {
            if (run->owner == &loot) run->owner = nullptr;
        }
    }

    void stop_helpers() {
        Lock held = lock();
        stopping_ = true;
        for (Idler* helper = free_helpers_.front(); helper != nullptr; helper = helper->link.next)
            helper->event.notify();
        held.unlock();
        for (platform::Thread& helper : helpers_) helper.join();
        held.lock();
        helper_count_ = unstarted_helpers_ = 0;
        stopping_ = false;
    }

private:
    static constexpr std::size_t kMostHelpers = 16;

    // A callback that is running. It lives on the stack of the thread that runs it.
    struct Run {
        const NativeTimer* timer;
        Loot* owner;
        std::thread::id thread = std::this_thread::get_id();
        const NativeTimer* waits_for = nullptr;
        ListLink<Run> link{};
    };

    // A thread that would steal a timer `patience` after its deadline. It lives on that thread's stack.
    struct Idler {
        Nanos patience;
        Nanos wakes_at = 0;
        platform::Event event{};
        ListLink<Idler> link{};
    };

    State()
        : fork_safe_(platform::on_fork([] { instance().mutex_.lock(); }, [] { instance().mutex_.unlock(); },
                                       [] { instance().reset_in_child(); })) {}

    template <typename Match>
    [[nodiscard]] Run* find_run(Match match) const {
        Run* run = runs_.front();
        while (run != nullptr && !match(*run)) run = run->link.next;
        return run;
    }

    [[nodiscard]] Run* run_of(const NativeTimer& timer) const {
        return find_run([&](const Run& run) { return run.timer == &timer; });
    }

    [[nodiscard]] Run* in_callback() const {
        return find_run([](const Run& run) { return run.thread == std::this_thread::get_id(); });
    }

    // Whether the timer's callback runs, and can finish while this thread waits.
    [[nodiscard]] bool runs_elsewhere(const NativeTimer& timer) const {
        const Run* run = run_of(timer);
        for (const Run* next = run; next != nullptr;
             next = next->waits_for != nullptr ? run_of(*next->waits_for) : nullptr) {
            if (next->thread == std::this_thread::get_id()) return false;
        }
        return run != nullptr;
    }

    // Leaves the timer neither pending nor running. Whether that prevented a firing.
    bool halt(Lock& held, NativeTimer& timer) {
        bool prevented = false;
        for (;;) {
            // Again after each wait, since the callback may have started it anew.
            if (timer.pending()) {
                prevented = timer.loot_->queue.stop(timer);
                if (timer.loot_->queue.empty()) timer.loot_->earliest = kNever;
            }
            if (!runs_elsewhere(timer)) return prevented;
            Run* own = in_callback();
            if (own != nullptr) own->waits_for = &timer;
            finished_.wait(held);
            if (own != nullptr) own->waits_for = nullptr;
        }
    }

    void empty(Loot& loot) {
        loot.queue.clear([](Timer& /*timer*/) {});
        loot.earliest = kNever;
        owners_.erase(loot);
    }

    [[nodiscard]] Loot* most_urgent() const {
        Loot* first = owners_.front();
        for (Loot* loot = first; loot != nullptr; loot = loot->link.next) {
            if (loot->earliest < first->earliest) first = loot;
        }
        return first;
    }

    [[nodiscard]] Nanos earliest() const {
        return owners_.front() != nullptr ? most_urgent()->earliest.load() : kNever;
    }

    [[nodiscard]] Loot* overdue(const Idler& idler) const {
        return later(earliest(), idler.patience) <= platform::monotonic_now() ? most_urgent() : nullptr;
    }

    static void alert(Idler& idler, Nanos due) {
        if (later(due, idler.patience) >= idler.wakes_at) return;
        idler.wakes_at = later(due, idler.patience);
        idler.event.notify();
    }

    void publish(Loot& loot) {
        loot.earliest = loot.queue.next_wake();
        for (Idler* on_duty : {idlers_.front(), free_helpers_.front()}) {
            if (on_duty != nullptr) alert(*on_duty, loot.earliest);
        }
    }

    platform::Wake wait_for_loot(Lock& held, Idler& idler, Nanos timeout) const {
        idler.wakes_at = later(earliest(), idler.patience);
        timeout = std::min(timeout, time_left(idler.wakes_at, platform::monotonic_now()));
        held.unlock();
        const platform::Wake wake = timeout == 0 ? platform::Wake::kElapsed : idler.event.wait(timeout);
        held.lock();
        return wake;
    }

    int add_helper() {
        if (!fork_safe_) return ENOMEM;
        if (helper_count_ == kMostHelpers || stopping_) return EAGAIN;
        if (const int error = helpers_.at(helper_count_).start("chime-helper", [] { instance().help(); })) return error;
        ++helper_count_;
        ++unstarted_helpers_;
        return 0;
    }

    void help() {
        Idler helper{kOwnersTurn + kIdlersTurn};
        // With no event it would miss an earlier timer, so it looks often.
        const Nanos longest = helper.event.open() ? kNever : kMillisecond;
        Lock held = lock();
        --unstarted_helpers_;
        while (!stopping_) {
            if (Loot* victim = overdue(helper)) {
                if (free_helpers_.front() == nullptr && unstarted_helpers_ == 0) add_helper();
                if (free_helpers_.front() != nullptr) alert(*free_helpers_.front(), earliest());
                if (run_first(held, *victim, platform::monotonic_now(), true) || !victim->queue.out_of_memory())
                    continue;
            }
            free_helpers_.move_to_front(helper);
            wait_for_loot(held, helper, longest);
            free_helpers_.erase(helper);
        }
    }

    // A child has no timers and no other threads. Only a callback that forked is still running.
    void reset_in_child() {
        while (owners_.front() != nullptr) empty(*owners_.front());
        runs_.keep_only(in_callback());
        idlers_ = free_helpers_ = {};
        helpers_ = {};
        helper_count_ = unstarted_helpers_ = 0;
        new (&finished_) std::condition_variable;
        mutex_.unlock();
    }

    std::mutex mutex_;
    std::condition_variable finished_;
    std::uint64_t sequence_ = 0;
    List<Loot, &Loot::link> owners_;
    List<Run, &Run::link> runs_;
    List<Idler, &Idler::link> idlers_;
    List<Idler, &Idler::link> free_helpers_;
    std::array<platform::Thread, kMostHelpers> helpers_;
    std::size_t helper_count_ = 0;
    std::size_t unstarted_helpers_ = 0;
    bool stopping_ = false;
    bool fork_safe_;
};

NativeTimer::Started Thieves::start(NativeTimer& timer, Loot& mine, Nanos when, Nanos period, Nanos now) {
    return State::instance().start(timer, mine, when, period, now);
}

bool Thieves::stop(NativeTimer& timer, bool destroying) { return State::instance().stop(timer, destroying); }

bool Thieves::is_pending(const NativeTimer& timer) {
    const State::Lock held = State::instance().lock();
    return timer.pending();
}

bool Thieves::run_own(Loot& loot, Nanos limit) {
    State::Lock held = State::instance().lock();
    return State::instance().run_first(held, loot, limit, false);
}

platform::Wake Thieves::idle(Nanos timeout) { return State::instance().idle(timeout); }

void Thieves::withdraw(Loot& loot) {
    if (loot.ever_used) State::instance().withdraw(loot);
}

void Thieves::stop_helpers() { State::instance().stop_helpers(); }

}  // namespace chime
