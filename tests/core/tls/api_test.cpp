#include <cstdlib>

#include "include/chime.h"
#include "tests/core/tls/consumer.h"
#include "tests/core/tls/support.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace chime::tls {
namespace {

using Api = TlsTest;

#ifdef _WIN32
HMODULE load(const char* path) { return LoadLibraryA(path); }
void* symbol(HMODULE module, const char* name) { return reinterpret_cast<void*>(GetProcAddress(module, name)); }
bool unload(HMODULE module) { return FreeLibrary(module) != 0; }
#else
void* load(const char* path) { return dlopen(path, RTLD_NOW); }
void* symbol(void* module, const char* name) { return dlsym(module, name); }
bool unload(void* module) { return dlclose(module) == 0; }
#endif

TEST_F(Api, SuiteRunsOnTheBackEndThatCTestNames) { EXPECT_STREQ(backend_name(), std::getenv("CHIME_TEST_BACKEND")); }

TEST_F(Api, MacrosReachEachThreadsCopyAcrossAShutdown) {
    const chime_api* api = chime_get_api(CHIME_API_VERSION);
    CHIME_BIND(api);
    Worker worker;
    for (int life = 0; life < 2; ++life) {
        const Resource ordinary = api->resource_allocate(sizeof(Globals), nullptr, nullptr);
        const Resource fast = api->resource_allocate_fast(sizeof(Globals), nullptr, nullptr);
        const auto count = [&] {
            EXPECT_EQ(consumer_count(ordinary, fast), 8);
            EXPECT_EQ(consumer_count(ordinary, fast), 16);
            EXPECT_EQ(CHIMEG_BULK_STATIC(ordinary, Globals*), api->resource_peek(ordinary));
        };
        count();
        worker.run(count);
        api->thread_free();
        count();
        shutdown();
        worker.run([&] {
            EXPECT_EQ(CHIMEG_BULK_STATIC(ordinary, Globals*), nullptr);
            EXPECT_EQ(CHIMEG_FAST_BULK_STATIC(fast, Globals*), nullptr);
        });
    }
}

TEST_F(Api, TableReportsSuccessAsZero) {
    const chime_api* api = chime_get_api(CHIME_API_VERSION);
    EXPECT_EQ(api->version, unsigned{CHIME_API_VERSION});
    EXPECT_EQ(api->size, sizeof(chime_api));
    const Key key = api->key_create(nullptr);
    EXPECT_EQ(api->key_set(key, &calls), 0);
    EXPECT_EQ(api->key_get(key), &calls);
    EXPECT_EQ(api->key_delete(key), 0);
    EXPECT_EQ(api->key_delete(key), -1);
    EXPECT_EQ(api->key_set(key, &calls), -1);
    const Resource id = api->resource_allocate(8, nullptr, nullptr);
    EXPECT_EQ(api->resource_free(id), 0);
    EXPECT_EQ(api->resource_free(id), -1);
}

TEST_F(Api, ThreadOutlivesTheLibraryAndUsesItsNextLoad) {
    const char* path = std::getenv("CHIME_TEST_MODULE");
    ASSERT_NE(path, nullptr) << "run this suite through ctest";
    Worker survivor;
    for (int life = 1; life <= 20; ++life) {
        auto* module = load(path);
        ASSERT_NE(module, nullptr);
        const chime_api* api = reinterpret_cast<const chime_api* (*)()>(symbol(module, "module_api"))();
        const Resource id = api->resource_allocate_fast(sizeof(int), nullptr, count_call);
        const auto use = [&] { EXPECT_EQ(++*static_cast<int*>(api->resource_fetch(id)), 1); };
        survivor.run(use);
        on_new_thread(use);
        EXPECT_EQ(calls, life * 2 - 1);
        reinterpret_cast<void (*)()>(symbol(module, "module_shutdown"))();
        EXPECT_EQ(calls, life * 2);
        ASSERT_TRUE(unload(module));
    }
}

}  // namespace
}  // namespace chime::tls
