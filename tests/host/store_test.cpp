// ThreadStore across requests, threads, document roots and engines.
#include <gtest/gtest.h>

#include <filesystem>
#include <list>
#include <vector>

#include "main/php_config.h"
#include "tests/host/host.hpp"

namespace chime::host {
namespace {

constexpr std::size_t kMegabyte = 1 << 20;

const std::string kOpen = R"(
    $store = new Chime\ThreadStore();
    function rows($count) {
        return array_map(fn ($i) => ['id' => $i, 'tags' => ["tag $i"], 'text' => str_pad("$i", 1000)], range(1, $count));
    }
)";

TEST(Store, ValuesSurviveRequests) {
    Engine engine;
    PhpThread thread(engine);
    EXPECT_EQ(thread.run(kOpen + R"(
        $store->set('rows', rows(50));
        $store->set('literal', ['a literal key' => 'a literal value']);
        $store->set('object', [new ArrayObject([1])], 3600);
        $store->set('brief', 1, 0.001);
        usleep(2000);
    )"),
              "");
    for (int request = 1; request <= 3; ++request) {
        EXPECT_EQ(thread.run(kOpen + R"(
            $rows = $store->get('rows');
            echo $rows === rows(50), $store->get('object')[0][0], $store->has('brief'), $store->increment('n');
            echo json_encode($store->get('literal'));
            $rows[3]['tags'][] = 'edited';
        )"),
                  "11" + std::to_string(request) + R"({"a literal key":"a literal value"})");
    }
}

TEST(Store, TtlsKeepWhatIsLeftOfThemAfterAnyNumberOfFakeClocks) {
    Engine engine;
    PhpThread thread(engine);
    for (int request = 0; request < 8; ++request) {
        EXPECT_EQ(thread.run(kOpen + R"(
            $clock = Chime\FakeClock::start();
            $store->set('endless', 1, INF);
            $store->set('passed', 1, 3600);
            $clock->advance(99 * 365 * 86400);
            $store->set('an hour', 1, 3600);
        )"),
                  "");
        EXPECT_EQ(thread.run(kOpen + R"(
            $clock = Chime\FakeClock::start();
            foreach ([3000, 600] as $seconds) {
                $clock->advance($seconds);
                echo json_encode($store->keys());
            }
        )"),
                  R"(["endless","an hour"]["endless"])");
    }
}

TEST(Store, ThreadsSeeOnlyTheirOwnValues) {
    Engine engine;
    std::list<PhpThread> threads;
    std::vector<std::future<std::string>> outputs;
    outputs.reserve(4);
    for (int i = 0; i < 4; ++i) {
        outputs.push_back(threads.emplace_back(engine).start(kOpen + R"(
            $store->set('id', [Chime\thread_id()]);
            host_barrier(4);
            for ($i = 0; $i < 100; $i++) $store->increment('n');
            host_barrier(4);
            echo $store->get('id') === [Chime\thread_id()], ' ', $store->get('n');
        )"));
    }
    for (auto& output : outputs) EXPECT_EQ(output.get(), "1 100");
    EXPECT_EQ(PhpThread(engine).run(kOpen + "echo count($store->keys());"), "0");
}

TEST(Store, DocumentRootsAreApart) {
    Engine engine;
    PhpThread thread(engine);
    EXPECT_EQ(thread.run(kOpen + "$store->set('secret', 'a');", "/a"), "");
    const std::string pretend = "$_SERVER['DOCUMENT_ROOT'] = '/a'; putenv('DOCUMENT_ROOT=/a');";
    for (const char* root : {"/b", "/a/b", "/", ""}) {
        EXPECT_EQ(thread.run(pretend + kOpen + R"(
            echo $store->get('secret', 'none'), count((new Chime\ThreadStore("a\0default"))->keys());
            $store->clear();
        )",
                             root),
                  "none0");
    }
    EXPECT_EQ(thread.run(kOpen + "echo $store->get('secret');", "/a"), "a");
}

TEST(Store, FatalErrorsLeaveItSound) {
    Engine engine("memory_limit=8M");
    PhpThread thread(engine);
    for (const char* fatal : {
             "$store->remember('new', fn () => str_repeat('x', 1 << 30));",
             "class A { function __sleep() { str_repeat('x', 1 << 30); } } $store->set('kept', [new A()]);",
             "class B { function __wakeup() { $GLOBALS['store']->delete('b'); str_repeat('x', 1 << 30); } }"
             "$store->set('b', [new B(), 'text']); $store->get('b');",
             // This one strikes while the array is marked as being visited.
             "$ballast = str_repeat('x', 5900000); json_encode([array_fill(0, 1000, $kept)]);",
         }) {
        const std::string output = thread.run(kOpen + R"(
            $store->remember('kept', fn () => rows(50));
            $store->set('replaced', rows(50));
            [$kept, $replaced] = [$store->get('kept'), $store->get('replaced')];
            $store->set('replaced', 'new');
        )" + fatal);
        EXPECT_NE(output.find("Allowed memory size"), std::string::npos) << output;
        EXPECT_EQ(thread.run(kOpen + R"(
            echo json_encode($store->get('kept')) === json_encode(rows(50)), json_encode($store->keys());
        )"),
                  R"(1["kept","replaced"])");
    }
}

// PHP holds each of these past the request's last hook, or in a cache that outlives the request.
TEST(Store, StringsThatPhpKeepsLateStayValid) {
    Engine engine("pcre.jit=0");  // its code reads past the subject's end, which valgrind reports
    PhpThread thread(engine);
    for (int request = 0; request < 3; ++request) {
        EXPECT_EQ(thread.run(kOpen + R"(
            function orphan($text) {
                global $store;
                $store->set('k', $text);
                try { return $store->get('k'); } finally { $store->delete('k'); }
            }
            class Wrapper extends php_user_filter {}
            stream_wrapper_register(orphan('wrapper'), orphan('Wrapper'));
            stream_filter_register(orphan('filter'), orphan('Wrapper'));
            ini_set('user_agent', orphan('agent'));
            set_include_path(orphan('/some/path'));
            define(orphan('NAME'), orphan(['a' => ['b']]));
            class_alias('Wrapper', orphan('alias'));
            echo preg_match(orphan('/a(?<b>b)/'), 'ab');
        )"),
                  "1");
    }
}

TEST(Store, ANewEngineStartsEmpty) {
    for (int round = 0; round < 2; ++round) {
        Engine engine;
        PhpThread thread(engine, round == 0 ? ThreadExit::kAbandonResources : ThreadExit::kFreeResources);
        EXPECT_EQ(thread.run(kOpen + R"(
            echo count($store->keys());
            $store->set('rows', rows(50), 60);
            $store->set('gone', rows(50));
            $held = $store->get('gone');
            $store->delete('gone');
        )"),
                  "0");
    }
}

TEST(StoreMemory, ReturnsWhenTheThreadEnds) {
    Engine engine;
    for (const ThreadExit exit : {ThreadExit::kFreeResources, ThreadExit::kAbandonResources}) {
        const std::size_t before = allocated();
        {
            PhpThread thread(engine, exit);
            thread.run(kOpen + R"(
                $store->set('kept', rows(10000));
                $store->set('gone', rows(10000));
                $held = [$store->get('kept'), $store->get('gone')];
                $store->delete('gone');
                str_repeat('x', 1 << 30);
            )");
            EXPECT_GT(allocated(), before + 20 * kMegabyte);
        }
        EXPECT_LT(allocated(), before + 5 * kMegabyte);
    }
}

TEST(ThreadChurn, TenThousandThreadsLeaveNothingBehind) {
    // A debug build is slow to start a thread, and the one with ASan sees a leak of a single byte.
    constexpr int kThreads = ZEND_DEBUG ? 200 : 10000;
    const std::string code = R"(
        (new Chime\ThreadStore())->set('row', ['id' => Chime\thread_id(), 'at' => new stdClass()], 60);
        Chime\every(3600, 'time');
        $held = Chime\timer(3600);
        Chime\after(0, fn () => print('fired'));
        Chime\timeout(3600, fn () => Chime\sleep(0));
    )";
    Engine engine;
    const auto churn = [&](int threads) {
        for (int batch = 0; batch < threads / 10 && !testing::Test::HasFailure(); ++batch) {
            std::list<PhpThread> running;
            std::vector<std::future<std::string>> outputs(10);
            for (auto& output : outputs) output = running.emplace_back(engine).start(code);
            for (auto& output : outputs) EXPECT_EQ(output.get(), "fired");
        }
    };
    const auto descriptors = [] { return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {}); };
    churn(100);
    const auto open = descriptors();
    const std::size_t before = allocated();
    churn(kThreads);
    // The smallest block that malloc has, leaked by each thread, would be more than twice this.
    EXPECT_LT(allocated(), before + kMegabyte / 8);
    EXPECT_EQ(descriptors(), open);
}

TEST(StoreMemory, StaysFlatWhenRequestsEndHoldingValues) {
    Engine engine;
    PhpThread thread(engine);
    const std::string request = kOpen + R"(
        $old = array_column($store->get('rows', []), 'text');
        $store->set('rows', rows(1000));
        $new = array_column($store->get('rows'), 'text');
        for ($i = 0; $i < 1000; $i++) (new Chime\ThreadStore(random_bytes(500)))->set('k', 1, 1e-9);
    )";
    EXPECT_EQ(thread.run(request), "");
    const std::size_t before = allocated();
    for (int i = 0; i < 20; ++i) EXPECT_EQ(thread.run(request), "");
    EXPECT_LT(allocated(), before + 5 * kMegabyte);
}

}  // namespace
}  // namespace chime::host
