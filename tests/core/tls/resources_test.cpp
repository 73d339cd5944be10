#include <array>
#include <stdexcept>
#include <type_traits>

#include "tests/core/tls/support.hpp"

namespace chime::tls {
namespace {

using Resources = TlsTest;
Resource id;
Gate entered, resume;

static_assert(std::is_trivially_destructible_v<ThreadLocal<Counted>>);
constinit ThreadLocal<int> never_allocated;

void pause_here() {
    entered.open();
    resume.pass();
}

TEST_F(Resources, CopyIsMadeAtFirstUseAndDestroyedAtExit) {
    on_new_thread([] {
        EXPECT_EQ(counted.peek(), nullptr);
        EXPECT_EQ(Counted::made, 0);
        const Counted* copy = counted.get();
        ASSERT_NE(copy, nullptr);
        EXPECT_EQ(counted.get(), copy);
        EXPECT_EQ(counted.peek(), copy);
    });
    EXPECT_EQ(Counted::made, 1);
    EXPECT_EQ(Counted::destroyed, 1);
    EXPECT_NE(Counted::destroyed_on.load(), std::this_thread::get_id());
}

TEST_F(Resources, NothingIsReturnedBeforeAllocate) {
    EXPECT_EQ(never_allocated.get(), nullptr);
    EXPECT_EQ(never_allocated.peek(), nullptr);
}

TEST_F(Resources, CopiesAreZeroedAndAligned) {
    for (const size_t size : {1, 63, 64, 5000}) {
        const auto* copy = static_cast<const char*>(fetch(allocate_id(size, nullptr, nullptr)));
        ASSERT_NE(copy, nullptr);
        EXPECT_EQ(reinterpret_cast<uintptr_t>(copy) % 64, 0U);
        EXPECT_EQ(std::string(copy, size), std::string(size, '\0'));
    }
}

TEST_F(Resources, FailedConstructorIsNotDestroyedAndRunsAgain) {
    struct Flaky : Counted {
        Flaky() {
            if (++calls == 1) throw std::runtime_error("first try");
        }
    };
    ThreadLocal<Flaky> flaky;
    ASSERT_TRUE(flaky.allocate());
    EXPECT_EQ(flaky.get(), nullptr);
    EXPECT_NE(flaky.get(), nullptr);
    flaky.free();
    EXPECT_EQ(Counted::destroyed, Counted::made);
}

TEST_F(Resources, ConstructorAndDestructorCanFetchTheirOwnCopy) {
    static constexpr auto kCheck = [](void* copy) {
        EXPECT_EQ(fetch(id), copy);
        EXPECT_EQ(peek(id), nullptr);
        free_thread();
        EXPECT_NE(counted.get(), nullptr);
        ++calls;
    };
    id = allocate_id(
        8, [](void* copy) { return kCheck(copy), 0; }, kCheck);
    on_new_thread([] { EXPECT_NE(fetch(id), nullptr); });
    EXPECT_EQ(calls, 2);
    EXPECT_EQ(Counted::made, 1);
    EXPECT_EQ(Counted::destroyed, 1);
}

TEST_F(Resources, DestructorsThatReviveEachOtherEndWithoutALeak) {
    static Resource other;
    const auto construct = [](void*) { return ++calls, 0; };
    id = allocate_id(8, construct, [](void*) { --calls, fetch(other); });
    other = allocate_id(8, construct, [](void*) { --calls, fetch(id); });
    on_new_thread([] { EXPECT_NE(fetch(id), nullptr); });
    EXPECT_EQ(calls, 0);
}

TEST_F(Resources, SlowConstructorBlocksNobodyAndIsNotVisited) {
    id = allocate_id(
        8, [](void*) { return pause_here(), 0; }, nullptr);
    race(
        1, [] { EXPECT_NE(fetch(id), nullptr); },
        [] {
            entered.pass();
            EXPECT_NE(counted.get(), nullptr);
            visit(
                id, [](void*, void*) { ADD_FAILURE(); }, nullptr);
            resume.open();
        });
}

TEST_F(Resources, LateRegistrationMovesNoCopy) {
    std::atomic<Resource> latest = allocate_id(8, nullptr, nullptr);
    std::atomic<bool> done = false;
    const auto read = [&] {
        const Counted* copy = counted.get();
        do {
            ASSERT_NE(fetch(latest), nullptr);
            ASSERT_EQ(counted.get(), copy);
        } while (!done);
    };
    race(3, read, [&] {
        while (Counted::made < 3) std::this_thread::yield();
        for (int i = 0; i < 5000; ++i) latest = allocate_id(8, nullptr, nullptr);
        done = true;
    });
}

TEST_F(Resources, FastIdsRunOutAndComeBack) {
    std::vector<Resource> ids;
    while (const Resource next = allocate_fast_id(8, nullptr, nullptr)) ids.push_back(next);
    ASSERT_EQ(ids.size(), CHIME_FAST_SLOTS - 2U);
    EXPECT_NE(allocate_id(8, nullptr, nullptr), 0U);
    *static_cast<int*>(fetch_fast(ids.back())) = 7;
    ASSERT_TRUE(free_id(ids.back()));
    EXPECT_EQ(*static_cast<int*>(fetch_fast(allocate_fast_id(8, nullptr, nullptr))), 0);
    EXPECT_EQ(fetch_fast(ids.back()), nullptr);
    EXPECT_FALSE(free_id(ids.back()));
}

TEST_F(Resources, VisitAndFreeReachEveryThread) {
    std::array<Worker, 3> workers;
    int bit = 1;
    for (Worker& worker : workers) worker.run([&] { counted.get()->value = bit *= 2; });
    int sum = 0;
    counted.visit([&](const Counted& copy) { sum += copy.value; });
    EXPECT_EQ(sum, 2 + 4 + 8);

    counted.free();
    EXPECT_EQ(Counted::destroyed, 3);
    EXPECT_EQ(Counted::destroyed_on.load(), std::this_thread::get_id());
    ASSERT_TRUE(counted.allocate());
    for (Worker& worker : workers) worker.run([] { EXPECT_EQ(counted.peek(), nullptr); });
}

// The module that holds the destructor's code may be unloaded as soon as either call returns.
TEST_F(Resources, FreeAndShutdownWaitForAnExitingThreadsDestructor) {
    for (void (*end)() : {+[] { free_id(id); }, +[] { shutdown(); }}) {
        calls = 0;
        id = allocate_id(8, nullptr, [](void*) {
            entered.open();
            std::this_thread::sleep_for(std::chrono::milliseconds(30));
            ++calls;
        });
        race(
            1, [] { fetch(id); },
            [&] {
                entered.pass();
                end();
                EXPECT_EQ(calls, 1);
            });
    }
}

TEST_F(Resources, CopyIsDestroyedIfItsIdEndsDuringItsConstructor) {
    id = allocate_id(
        8,
        [](void*) {
            entered.open();
            while (fetch(id) != nullptr) std::this_thread::yield();
            return 0;
        },
        count_call);
    race(
        1, [] { EXPECT_EQ(fetch(id), nullptr); },
        [] {
            entered.pass();
            EXPECT_TRUE(free_id(id));
            EXPECT_EQ(calls, 1);
        });
}

}  // namespace
}  // namespace chime::tls
