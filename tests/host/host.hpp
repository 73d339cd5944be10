// A small threaded server on PHP's embed SAPI, for tests.
//
// The test's own thread creates and destroys Engine and PhpThread objects, and never runs PHP. One Engine exists at a
// time, and it outlives its PhpThreads.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <string>
#include <thread>

namespace chime::host {

// A thread that runs jobs in order. Its destructor finishes them.
class Worker {
public:
    Worker();
    ~Worker();
    void post(std::function<void()> job);

private:
    void work();

    std::mutex mutex_;
    std::condition_variable posted_;
    std::deque<std::function<void()>> jobs_;  // An empty job ends the thread.
    std::thread thread_;
};

// The bytes that the process holds from malloc().
std::size_t allocated();

// The path of chime.so, from the environment variable CHIME_MODULE.
std::string module_path();

// PHP with Chime loaded, from module startup to module shutdown.
//
// Scripts get extra functions:
// - host_barrier(int $threads) returns once that many threads have called it.
// - host_handle_request(?callable $handler, ?string $root = null, int $idle_ms = 0) makes the script a worker, and
//   serves one request after idling. Null stands for the server's shutdown. Output is kept only inside a request.
// - host_native_ticks(bool $stealable) starts the engine's one native ticker. With no argument it only counts the
// ticks.
class Engine {
public:
    explicit Engine(const std::string& extra_ini = "");
    ~Engine();

private:
    std::string ini_;
    // TSRM marks the thread that shut it down for good, so each engine has a main thread of its own.
    Worker main_thread_;
};

// Servers differ in whether a thread that ends tells PHP.
enum class ThreadExit { kFreeResources, kAbandonResources };

// A thread that serves requests, one after another. `code` is PHP without the opening tag.
class PhpThread {
public:
    explicit PhpThread(Engine& engine, ThreadExit exit = ThreadExit::kFreeResources);
    ~PhpThread();

    // Both give the request's output, error messages included.
    std::future<std::string> start(const std::string& code, const std::string& document_root = "/");
    std::string run(const std::string& code, const std::string& document_root = "/");

private:
    ThreadExit exit_;
    Worker worker_;
};

}  // namespace chime::host
