#ifndef _WIN32
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/core/tls/support.hpp"

namespace chime::tls {
namespace {

using Posix = TlsTest;

// A child that hangs is ended by its alarm.
bool holds_in_child(const std::function<bool()>& check) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(check() ? 0 : 1);
    }
    int status = -1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

TEST_F(Posix, ChildKeepsItsOwnCopyAndForgetsTheOthers) {
    Worker worker;
    worker.run([] { counted.get()->value = 1; });
    counted.get()->value = 2;
    EXPECT_TRUE(holds_in_child([] {
        int sum = 0;
        counted.visit([&](const Counted& copy) { sum += copy.value; });
        shutdown();
        return sum == 2 && Counted::destroyed == 1;
    }));
    worker.run([] { EXPECT_EQ(counted.get()->value, 1); });
}

TEST_F(Posix, ChildDoesNotWaitForAnotherThreadsDestructor) {
    static Gate entered, resume;
    const Resource id = allocate_id(8, nullptr, [](void*) { entered.open(), resume.pass(); });
    race(
        1, [&] { fetch(id); },
        [&] {
            entered.pass();
            EXPECT_TRUE(holds_in_child([&] { return free_id(id); }));
            resume.open();
        });
}

TEST_F(Posix, ChildNeverInheritsTheLock) {
    std::atomic<bool> done = false;
    ASSERT_NE(counted.get(), nullptr);
    const auto hold_lock = [&] {
        while (!done) {
            counted.visit([](Counted&) { usleep(50); });
            usleep(20);
        }
    };
    race(1, hold_lock, [&] {
        for (int i = 0; i < 40; ++i) EXPECT_TRUE(holds_in_child([] { return delete_key(create_key()); }));
        done = true;
    });
}

TEST_F(Posix, UseAfterTheExitHookIsRefused) {
    static pthread_key_t late;
    // Setting the key again puts the second call in a later round than any back end's hook.
    const auto destructor = [](void* value) {
        if (++calls == 1) {
            pthread_setspecific(late, value);
        } else {
            EXPECT_EQ(counted.get(), nullptr);
        }
    };
    ASSERT_EQ(pthread_key_create(&late, destructor), 0);
    on_new_thread([] { pthread_setspecific(late, counted.get()); });
    pthread_key_delete(late);
    EXPECT_EQ(calls, 2);
    EXPECT_EQ(Counted::made, 1);
    EXPECT_EQ(Counted::destroyed, 1);
}

}  // namespace
}  // namespace chime::tls
#endif
