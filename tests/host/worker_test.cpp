// Worker mode, in which one script serves many requests, and what else outlives a request.
#include <gtest/gtest.h>
#include <netinet/in.h>
#include <unistd.h>

#include "tests/host/case.hpp"
#include "tests/host/host.hpp"

namespace chime::host {
namespace {

const std::string kPrelude = R"(
    use Chime\{FakeClock, ThreadStore, TimeoutException};
    use function Chime\{after, critical, cron, every, now, on_error, remaining, ticker, timeout, timer, timers};
    use function host_handle_request as request;

    class OnFree {
        function __construct(private Closure $last) {}
        function __destruct() { ($this->last)(); }
    }
    function holding($last) {
        $object = new OnFree($last);
        return function () use ($object) {};
    }
    function spin($done) {
        for ($end = hrtime(true) + 30e9; !$done(); hrtime(true) < $end || exit('stalled')) {}
    }
    function fatal() { eval('class A {} class A {}'); }
    function clock_runs() {
        for ($before = now(), $end = hrtime(true) + 1e6; hrtime(true) < $end;) {}
        return now() > $before;
    }
    // Names whatever an earlier request has left behind.
    function leftovers($timers = [], $handler = null) {
        timers() === $timers || print('timers ');
        on_error($handler) === $handler || print('handler ');
        remaining() === null || print('deadline ');
        clock_runs() || exit('clock ');
        $timer = after(0.001, fn () => null);
        spin(fn () => !$timer->isPending());
        try { timeout(0.001, fn () => spin(fn () => false)); } catch (TimeoutException) { echo 'clean'; }
    }
)";

class Workers : public testing::TestWithParam<Case> {};

TEST_P(Workers, Serve) {
    Engine engine;
    PhpThread thread(engine);
    for (int script = 0; script < 2; ++script) EXPECT_EQ(thread.run(kPrelude + GetParam().code), GetParam().output);
}

const Case kCases[] = {
    {"TimersEndWithTheirRequest", R"(
        request(function () use (&$held) {
            $stale = fn () => print('stale ');
            $held = [timer(0), ticker(0.001), after(0, $stale, preempt: false), every(0.001, fn () => null)];
            after(3600, $stale);
            cron('0 0 1 1 *', $stale);
        });
        request(function () use ($held) {
            Chime\run();
            echo json_encode([$held[0]->wait(), $held[3]->isPending()]);
            leftovers();
        }, null, 5);)",
     "[null,false]clean"},
    {"BootTimersGoOn", R"(
        $ticks = 0;
        $boot = every(0.001, function () use (&$ticks) { $ticks++; });
        for ($i = 0; $i < 3; $i++) request(function () use (&$ticks, $boot) {
            after(3600, 'time');
            $goal = $ticks + 3;
            spin(function () use (&$ticks, $goal) { return $ticks >= $goal; });
            echo count(timers());
        }, null, 3);
        request(fn () => leftovers([$boot]));)",
     "222clean"},
    {"ATimerThatCameDueWhileIdleFiresInTheNextRequest", R"(
        request(fn () => null);
        $due = after(0.001, fn () => print('fired '), preempt: false);
        request(function () { Chime\run(); leftovers(); }, null, 5);)",
     "fired clean"},
    {"WhatACallbackArmsBelongsWithItsTimer", R"(
        after(0, function () use (&$child) { $child = after(3600, 'time'); }, preempt: false);
        request(function () {
            after(0, fn () => after(3600, 'time'), preempt: false);
            Chime\sleep(0.001);
            after(3600, 'time');
            echo count(timers());
        });
        request(fn () => leftovers([$child]));)",
     "3clean"},
    {"ABootTimerStaysWhenARequestResetsIt", R"(
        $boot = after(3600, 'time');
        $boot->stop();
        request(fn () => [$boot->reset(), after(3600, 'time')]);
        request(fn () => leftovers([$boot]));)",
     "clean"},
    {"ARequestsTimerEndsWithTheRequestThatResetsIt", R"(
        request(function () use (&$timer) { $timer = after(3600, 'time'); });
        request(fn () => $timer->reset());
        request(fn () => leftovers());)",
     "clean"},
    {"WhatIsArmedBetweenRequestsGoesOn", R"(
        request(function () use (&$old) { $old = after(3600, 'time'); });
        $old->reset();
        $new = after(7200, 'time');
        request(fn () => after(3600, 'time'));
        request(fn () => leftovers([$old, $new]));)",
     "clean"},
    {"ASuspendedFibersDeadlineEnds", R"(
        $fiber = new Fiber(fn () => timeout(0.01, function () {
            Fiber::suspend();
            usleep(20000);
            return json_encode(remaining());
        }));
        request(fn () => [FakeClock::start(), $fiber->start()]);
        request(function () use ($fiber) { $fiber->resume(); echo $fiber->getReturn(); leftovers(); });)",
     "nullclean"},
    {"CancelledWorkThatOutlivesItsRequestStillTimesOut", R"(
        $fiber = new Fiber(fn () => timeout(0.001, function () { try { sleep(60); } finally { Fiber::suspend(); } }));
        request(fn () => $fiber->start());
        request(function () use ($fiber) { try { $fiber->resume(); } catch (TimeoutException) { echo 'timed out'; } });)",
     "timed out"},
    {"ABootDeadlineGoesOn", R"(
        $clock = FakeClock::start();
        $fiber = new Fiber(fn () => timeout(60, function () { Fiber::suspend(); sleep(3600); }));
        $fiber->start();
        request(fn () => timeout(1, 'time'));
        request(function () use ($fiber) { try { $fiber->resume(); } catch (TimeoutException) { echo 'timed out'; } });)",
     "timed out"},
    {"ASuspendedFibersCriticalSectionEnds", R"(
        $fiber = new Fiber(fn () => critical(fn () => critical(Fiber::suspend(...))));
        request(fn () => $fiber->start());
        request(fn () => leftovers());
        request(function () use ($fiber) { $fiber->resume(); leftovers(); });)",
     "cleanclean"},
    {"ABootCriticalSectionGoesOn", R"(
        critical(function () use (&$timer) {
            $timer = after(0, 'time');
            request(fn () => critical('time'));
            request(function () use ($timer) { usleep(2000); echo json_encode($timer->isPending()); });
        });
        request(fn () => leftovers());)",
     "trueclean"},
    {"TheBootHandlerComesBack", R"(
        on_error($boot = fn () => print('boot '));
        $fail = fn () => after(0, fn () => throw new Exception(), preempt: false)->wait();
        request(fn () => [on_error(fn () => print('request ')), $fail()]);
        request(fn () => [$fail(), on_error(null)]);
        request(fn () => leftovers([], $boot));)",
     "request boot clean"},
    {"WhatARequestsHandlerArmsEndsWithIt", R"(
        $boot = after(0, fn () => throw new Exception(), preempt: false);
        request(function () use ($boot) { on_error(fn () => after(3600, 'time')); $boot->wait(); echo count(timers()); });
        request(fn () => leftovers());)",
     "1clean"},
    {"AFakeClockEnds", R"(
        $boot = after(3600, 'time');
        request(function () {
            FakeClock::start()->advance(600);
            (new ThreadStore())->set('brief', 1, 0.001);
            (new ThreadStore())->set('long', 1, 300);
        });
        request(function () use ($boot) {
            leftovers([$boot]);
            $store = new ThreadStore();
            echo json_encode([$store->has('brief'), $store->has('long'), $boot->remaining() <= 3000]);
        });)",
     "clean[false,true,true]"},
    {"ABootFakeClockGoesOnButNotItsReplacement", R"(
        $clock = FakeClock::start();
        request(fn () => null);
        request(function () use ($clock) { echo json_encode(clock_runs()); $clock->stop(); FakeClock::start(); });
        request(fn () => leftovers());)",
     "falseclean"},
    {"WhatDestructorsSetUpAtTheEndEndsToo", R"(
        on_error($boot = fn () => null);
        $freed = 0;
        function litter($depth) {
            $GLOBALS['freed']++;
            try { FakeClock::start(); } catch (Error) {}
            if ($depth === 0) return [on_error('is_object'), every(3600, 'time')];
            $next = holding(fn () => litter($depth - 1));
            $depth % 3 ? after(3600, $next) : on_error($next);
        }
        foreach ([1, 3, 4] as $depth) {
            request(fn () => litter($depth));
            request(function () use ($boot) { echo $GLOBALS['freed']; leftovers([], $boot); });
        })",
     "2clean6clean11clean"},
    {"NoTimerOfTheRequestFiresDuringItsEnd", R"(
        request(function () {
            on_error(holding(fn () => Chime\sleep(0.001)));
            after(0, fn () => $GLOBALS['late'] = 'late ', preempt: false);
        });
        request(function () { echo $GLOBALS['late'] ?? ''; leftovers(); });)",
     "clean"},
    {"ADestructorsExceptionReachesTheLoop", R"(
        try {
            request(function () { after(3600, holding(fn () => throw new Exception('thrown '))); every(1, 'time'); });
        } catch (Exception $e) {}
        request(function () use ($e) { echo $e->getMessage(); leftovers(); });)",
     "thrown clean"},
    {"EachRootHasItsOwnStore", R"(
        $boot = new ThreadStore();
        $boot->set('root', 'boot');
        foreach (['/', '/a', '/b', '/a'] as $root) request(function () use ($root, $boot) {
            echo (new ThreadStore())->remember('root', fn () => $root), ' ';
        }, $root);
        request(fn () => null, '/');)",
     "boot /a /b /a "},
    {"AWatchdogIsRefused", R"(
        $try = function () { try { Chime\watchdog(3600); } catch (Error $e) { echo substr($e->getMessage(), 0, 18); } };
        $try();
        request($try);)",
     "A watchdog signalsA watchdog signals"},
    {"TheServerShutsDown", R"(
        every(0.001, 'time');
        request(fn () => every(0.001, 'time'));
        request(null);
        register_shutdown_function(fn () => leftovers());
        every(0.001, 'time');)",
     "clean"},
};

INSTANTIATE_TEST_SUITE_P(All, Workers, testing::ValuesIn(kCases), testing::PrintToStringParamName());

class WorkerEndings : public testing::TestWithParam<Case> {};

TEST_P(WorkerEndings, TheNextScriptStartsClean) {
    Engine engine("memory_limit=16M");
    PhpThread thread(engine);
    const std::string output = thread.run(kPrelude + R"(
        every(0.001, 'time');
        on_error(fn () => print('stale '));
        request(function () {
            every(0.001, 'time');
            (new ThreadStore())->set('kept', ['value']);
            $fiber = new Fiber(fn () => timeout(3600, Fiber::suspend(...)));
            $fiber->start();
            )" + GetParam().code + R"(
        });
        request(fn () => print('went on'));
    )");
    EXPECT_NE(output.find(GetParam().output), std::string::npos) << output;
    EXPECT_EQ(output.find("went on"), std::string::npos) << output;
    EXPECT_EQ(thread.run(kPrelude + R"(
        request(fn () => leftovers());
        request(fn () => print((new ThreadStore())->get('kept')[0]));)"),
              "cleanvalue");
}

const Case kEndings[] = {
    {"Exit", "FakeClock::start(); critical(fn () => exit('done'));", "done"},
    {"ExitInCallback", "after(0.001, fn () => exit('done')); timeout(60, fn () => sleep(30));", "done"},
    {"UncaughtInCallback", "on_error(null); after(0.001, fn () => throw new Error()); for (;;);", "Uncaught Error"},
    {"FatalError", "FakeClock::start(); timeout(60, fn () => critical('fatal'));", "Fatal error"},
    {"FatalErrorInCallback", "after(0.001, 'fatal'); for (;;);", "Fatal error"},
    {"OutOfMemory", "for (;;) after(3600, 'time');", "Allowed memory size"},
    {"ExitInALastDestructor", "after(3600, holding(fn () => exit())); echo 'done';", "done"},
    {"FatalErrorInALastDestructor", "ini_set('display_errors', 0); after(3600, holding(fatal(...))); echo 'done';",
     "done"},
};

INSTANTIATE_TEST_SUITE_P(All, WorkerEndings, testing::ValuesIn(kEndings), testing::PrintToStringParamName());

TEST(WorkerMemory, StaysFlat) {
    Engine engine;
    PhpThread worker(engine);
    PhpThread observer(engine);
    auto output = worker.start(kPrelude + R"(
        every(0.001, 'time');
        on_error(fn () => null);
        function serve($count) {
            for ($i = 0; $i < $count; $i++) request(function () use ($i) {
                on_error(fn () => $i);
                $held = [every(1, fn () => $i), after(60, holding(fn () => after(1, 'time'))), ticker(1)];
                cron('0 0 1 1 *', fn () => $i);
                $store = new ThreadStore();
                $old = $store->get('rows');
                $store->set('rows', [str_repeat('x', 1000) . $i], 60);
                (new Fiber(fn () => timeout(60, fn () => critical(Fiber::suspend(...)))))->start();
                FakeClock::start();
                try { timeout(1, fn () => sleep(2)); } catch (TimeoutException) {}
            });
            gc_collect_cycles();
            host_barrier(2);
            host_barrier(2);
            return memory_get_usage();
        }
        $growth = -serve(200) + serve(2000);
        request(fn () => print($growth < 12000 ? 'flat' : "grew by $growth"));
    )");
    std::size_t held[2] = {};
    for (std::size_t& bytes : held) {
        observer.run("host_barrier(2);");
        bytes = allocated();
        observer.run("host_barrier(2);");
    }
    EXPECT_EQ(output.get(), "flat");
    EXPECT_LT(held[1], held[0] + 40'000);
}

TEST(ClassicRequests, AYearOfFakeTimeLeavesTheClockAndTheTtlsRight) {
    Engine engine;
    PhpThread thread(engine);
    // Enough rounds to pass the century by which a clock may be ahead.
    for (int round = 0; round < 110; ++round) {
        ASSERT_EQ(thread.run(kPrelude + R"(
            $store = new ThreadStore();
            $store->set('passed', 1, 3600);
            $store->set('two years', 1, 2 * 365 * 86400);
            FakeClock::start()->advance(365 * 86400);
            $store->set('brief', 1, 0.001);
            $store->set('hour', 1, 3600);)"),
                  "");
        ASSERT_EQ(thread.run(kPrelude + R"(
            abs(now() - hrtime(true) / 1e9) < 60 || print('ahead ');
            usleep(2000);
            $store = new ThreadStore();
            $alive = fn () => print(implode(',', array_filter(['passed', 'two years', 'brief', 'hour'], $store->has(...))) . ';');
            $clock = FakeClock::start();
            foreach ([3000, 601, 364 * 86400, 86400] as $seconds) [$clock->advance($seconds), $alive()];)"),
                  "two years,hour;two years;two years;;");
    }
}

class Reboots : public testing::TestWithParam<std::tuple<ThreadExit, bool>> {};

// Each engine ends with a worker's timers, a native timer and a persistent socket in use.
TEST_P(Reboots, NativeTimersAndPersistentSocketsLastUntilTheEngineEnds) {
    const auto [exit, stealable] = GetParam();
    // Connections wait in its backlog, and never get a reply.
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t size = sizeof address;
    auto* name = reinterpret_cast<sockaddr*>(&address);
    ASSERT_EQ(bind(listener, name, size) | listen(listener, 64) | getsockname(listener, name, &size), 0);

    const std::string use = "const PORT = " + std::to_string(ntohs(address.sin_port)) + R"(;
        function use_both($cut = false) {
            $goal = host_native_ticks() + 3;
            spin(fn () => host_native_ticks() >= $goal);
            $store = new ThreadStore();
            $socket = pfsockopen('127.0.0.1', PORT);
            $name = stream_socket_get_name($socket, false);
            echo $store->get('name') === $name ? 'same ' : 'new ';
            $store->set('name', $name);
            try { $cut && timeout(0.1, fn () => fwrite($socket, '?') && fgets($socket)); } catch (TimeoutException) {}
        }
    )";
    for (int boot = 0; boot < 3; ++boot) {
        Engine engine;
        PhpThread thread(engine, exit);
        EXPECT_EQ(thread.run(kPrelude + use + "host_native_ticks(" + (stealable ? "true" : "false") + "); use_both();"),
                  "new ");
        EXPECT_EQ(thread.run(kPrelude + use + "use_both(cut: true);"), "same ");
        EXPECT_EQ(thread.run(kPrelude + use + R"(
            $boot = every(0.001, 'time');
            request(fn () => [every(0.001, 'time'), use_both()]);
            request(fn () => use_both(cut: true));
            request(fn () => use_both());
            request(fn () => [use_both(), leftovers([$boot])]);
            request(null);)"),
                  "new same new same clean");
        // PHP 8.2's ts_free_thread() writes to the file globals, which it has freed, for each persistent stream.
        if (exit == ThreadExit::kFreeResources) {
            EXPECT_EQ(thread.run(use + "PHP_VERSION_ID < 80400 && fclose(pfsockopen('127.0.0.1', PORT));"), "");
        }
    }
    close(listener);
}

INSTANTIATE_TEST_SUITE_P(All, Reboots,
                         testing::Combine(testing::Values(ThreadExit::kFreeResources, ThreadExit::kAbandonResources),
                                          testing::Bool()));

}  // namespace
}  // namespace chime::host
