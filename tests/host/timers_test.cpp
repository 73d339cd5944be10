// Timers across threads, requests and engines.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <list>
#include <set>
#include <vector>

#include "tests/host/case.hpp"
#include "tests/host/host.hpp"

namespace chime::host {
namespace {

// Prints "ticks" if a callback can interrupt a loop, and nothing else if the thread had no timers before.
constexpr const char* kProbe = R"(
    Chime\timers() && print('inherited a timer ');
    Chime\on_error(null) && print('inherited a handler ');
    $ticks = 0;
    $ticker = Chime\every(0.002, function () use (&$ticks) { $ticks++; });
    for ($end = hrtime(true) + 30e9; $ticks < 5 && hrtime(true) < $end;) {}
    echo $ticks >= 5 ? 'ticks' : 'does not tick';
)";

// Leaves timers of each kind pending, some of them due within the next request.
const std::string kLeaveTimers = R"(
    Chime\on_error(fn () => print('stale handler '));
    Chime\every(0.001, fn () => null);
    Chime\after(0, fn () => print('stale callback '), preempt: false);
    Chime\after(3600, fn () => print('stale callback '));
    $held = [Chime\timer(0.001), Chime\ticker(0.001)];
)";

// The kernel lists a thread for a moment after it has been joined.
bool threads_drop_to(std::ptrdiff_t count) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    while (std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}) != count) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return true;
}

TEST(Threads, EightAtOnceEachSeeOnlyTheirOwnTimers) {
    constexpr int kThreads = 8;
    const std::string code = R"(
        $id = Chime\thread_id();
        $ticks = $foreign = 0;
        $tick = function (Chime\Timer $timer) use ($id, &$ticks, &$foreign, &$mine) {
            $ticks++;
            $foreign += Chime\thread_id() !== $id || !in_array($timer, $mine, true);
        };
        Chime\critical(function () use ($tick, $count, &$mine) {
            $mine = array_map(fn ($i) => Chime\every(0.001 * $i, $tick), range(1, $count));
        });
        host_barrier($threads);
        for ($end = hrtime(true) + 60e9; $ticks < 50 && hrtime(true) < $end;) {}
        for (; $ticks < 100 && hrtime(true) < $end; usleep(2000)) {}
        $listed = Chime\timers();
        $foreign += count(array_filter($listed, fn ($timer) => !in_array($timer, $mine, true)));
        host_barrier($threads);
        echo count($listed), " timers, $foreign foreign, ", $ticks >= 100 ? 'ticking' : 'stalled';
    )";

    Engine engine;
    std::list<PhpThread> threads;
    std::vector<std::future<std::string>> outputs;
    for (int i = 1; i <= kThreads; ++i) {
        const std::string setup = "$threads = " + std::to_string(kThreads) + "; $count = " + std::to_string(i) + ";";
        outputs.push_back(threads.emplace_back(engine).start(setup + code));
    }
    for (int i = 1; i <= kThreads; ++i) {
        EXPECT_EQ(outputs[i - 1].get(), std::to_string(i) + " timers, 0 foreign, ticking");
    }
}

TEST(Threads, ABlockedThreadDelaysNoOther) {
    Engine engine;
    PhpThread blocked(engine);
    PhpThread other(engine);
    auto output = blocked.start(R"(Chime\after(0.001, function () { host_barrier(2); host_barrier(2); })->wait();)");
    EXPECT_EQ(other.run(std::string("host_barrier(2);") + kProbe + "host_barrier(2);"), "ticks");
    EXPECT_EQ(output.get(), "");
}

class ThreadExits : public testing::TestWithParam<ThreadExit> {};

TEST_P(ThreadExits, IdsAreNeverReused) {
    Engine engine;
    std::set<long long> ids;
    for (int i = 0; i < 20; ++i) {
        PhpThread thread(engine, GetParam());
        const std::string id = thread.run(R"(echo Chime\thread_id();)");
        EXPECT_EQ(thread.run(R"(echo Chime\thread_id();)"), id);
        EXPECT_TRUE(ids.insert(std::stoll(id)).second) << id;
    }
}

TEST_P(ThreadExits, OtherThreadsGoOnTicking) {
    Engine engine;
    PhpThread survivor(engine);
    for (int i = 0; i < 5; ++i) {
        EXPECT_EQ(PhpThread(engine, GetParam()).run(kProbe + kLeaveTimers), "ticks");
        EXPECT_EQ(survivor.run(kProbe), "ticks");
    }
}

TEST_P(ThreadExits, TheEngineRestarts) {
    std::set<long long> ids;
    for (int i = 0; i < 3; ++i) {
        {
            Engine engine;
            PhpThread thread(engine, GetParam());
            EXPECT_EQ(thread.run(kProbe + kLeaveTimers), "ticks");
            EXPECT_EQ(thread.run(R"(Chime\after(0.001, fn () => exit('woke')); sleep(30);)"), "woke");
            const std::string id = thread.run(R"(echo Chime\thread_id();)");
            EXPECT_TRUE(ids.insert(std::stoll(id)).second) << "thread_id() " << id << " came up in an earlier engine";
        }
        EXPECT_TRUE(threads_drop_to(1)) << "a thread outlived the engine";
        EXPECT_EQ(dlopen(module_path().c_str(), RTLD_LAZY | RTLD_NOLOAD), nullptr) << "the module is still loaded";
    }
}

INSTANTIATE_TEST_SUITE_P(Both, ThreadExits, testing::Values(ThreadExit::kFreeResources, ThreadExit::kAbandonResources),
                         [](const auto& test) {
                             return test.param == ThreadExit::kFreeResources ? "Free" : "Abandon";
                         });

class RequestEndings : public testing::TestWithParam<Case> {};

TEST_P(RequestEndings, TimersEndWithTheRequest) {
    Engine engine("memory_limit=16M");
    PhpThread thread(engine);
    const std::string output = thread.run(kLeaveTimers + GetParam().code);
    EXPECT_NE(output.find(GetParam().output), std::string::npos) << output;
    EXPECT_EQ(thread.run(std::string(kProbe) + R"($ticker->stop(); Chime\run(); Chime\sleep(0.005);)"), "ticks");
}

const Case kEndings[] = {
    {"Return", "echo 'done';", "done"},
    {"Exit", "exit('done');", "done"},
    {"FatalError", "eval('class A {} class A {}');", "Fatal error"},
    {"FatalErrorInCritical", R"(Chime\critical(fn () => eval('class A {} class A {}'));)", "Fatal error"},
    {"FatalErrorInCallback", R"(Chime\after(0.001, fn () => eval('class A {} class A {}')); for (;;);)", "Fatal error"},
    {"FatalErrorInWait", R"(Chime\after(0.001, fn () => eval('class A {} class A {}')); Chime\select($held = [
        Chime\timer(30), ...stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0)]);)",
     "Fatal error"},
    {"FatalErrorInSleep", R"(Chime\after(0.001, fn () => eval('class A {} class A {}')); sleep(30);)", "Fatal error"},
    {"ExitInCallback", R"(Chime\after(0.001, fn () => exit('done')); for (;;);)", "done"},
    {"UncaughtInCallback", R"(Chime\on_error(null); Chime\after(0.001, fn () => throw new Error()); for (;;);)",
     "Uncaught Error"},
    {"OutOfMemoryWhileArming", R"(for (;;) Chime\after(3600, 'time');)", "Allowed memory size"},
    {"OutOfMemoryWhileTicking", R"(for (;;) Chime\every(0.001, 'time');)", "Allowed memory size"},
    {"OutOfMemoryWithWaitables", R"(for ($i = 0;; $i++) $all[$i >> 8][] = Chime\ticker(3600);)", "Allowed memory size"},
    {"OutOfMemoryWithCronJobs", R"(for (;;) Chime\cron('@yearly', 'time');)", "Allowed memory size"},
    {"OutOfMemoryInACallback", R"(Chime\after(0, function () { for (;;) Chime\after(0, 'time'); }); for (;;);)",
     "Allowed memory size"},
    {"ArmedDuringShutdown", R"(
        ob_start(function ($text) { Chime\every(0.001, fn () => null); return $text; });
        register_shutdown_function(fn () => Chime\every(0.001, fn () => null));
        echo 'done';)",
     "done"},
};

INSTANTIATE_TEST_SUITE_P(All, RequestEndings, testing::ValuesIn(kEndings), testing::PrintToStringParamName());

}  // namespace
}  // namespace chime::host
