#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <functional>
#include <thread>
#include <vector>

#include "src/tls/keys.hpp"
#include "src/tls/thread_local.hpp"

namespace chime::tls {

// Counts its instances.
struct Counted {
    Counted() { ++made; }
    Counted(const Counted&) = delete;
    ~Counted() {
        destroyed_on = std::this_thread::get_id();
        ++destroyed;
    }

    static inline std::atomic<int> made, destroyed;
    static inline std::atomic<std::thread::id> destroyed_on;
    int value = 0;
};

// Each test starts with no ids, and a leak checker sees whatever shutdown() misses.
class TlsTest : public testing::Test {
protected:
    void SetUp() override {
        Counted::made = Counted::destroyed = calls = 0;
        ASSERT_TRUE(counted.allocate());
    }
    void TearDown() override { shutdown(); }

    static void count_call(void* /*value*/) { ++calls; }

    static inline ThreadLocal<Counted> counted;
    static inline std::atomic<int> calls;
};

// One thread waits until another lets it pass.
class Gate {
public:
    void open() { open_ = true; }
    void pass() {
        while (!open_.exchange(false)) std::this_thread::yield();
    }

private:
    std::atomic<bool> open_ = false;
};

// A thread that stays alive between the steps it is given.
class Worker {
public:
    ~Worker() {
        step_ = nullptr;
        start_.open();
        thread_.join();
    }

    void run(std::function<void()> step) {
        step_ = std::move(step);
        start_.open();
        done_.pass();
    }

private:
    std::function<void()> step_;
    Gate start_, done_;
    std::thread thread_{[this] {
        for (start_.pass(); step_; start_.pass()) {
            step_();
            done_.open();
        }
    }};
};

inline void on_new_thread(const std::function<void()>& body) { std::thread(body).join(); }

// Runs `meanwhile` on the calling thread while `count` others run `body` and exit.
inline void race(int count, const std::function<void()>& body, const std::function<void()>& meanwhile) {
    std::vector<std::thread> threads(count);
    for (std::thread& thread : threads) thread = std::thread(body);
    meanwhile();
    for (std::thread& thread : threads) thread.join();
}

}  // namespace chime::tls
