#include <new>

#include "tests/core/tls/support.hpp"

namespace {
// How many more allocations succeed; negative for all of them.
std::atomic<int> budget = -1;
}  // namespace

// src/tls allocates through this form alone.
void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t& /*tag*/) noexcept {
    if (budget == 0) return nullptr;
    if (budget > 0) --budget;
    return operator new(size, alignment);
}

namespace chime::tls {
namespace {

using Memory = TlsTest;

TEST_F(Memory, EachFailedAllocationIsReportedAndLeavesThingsUsable) {
    const auto use = [] {
        const Key key = create_key();
        return counted.allocate() && counted.get() != nullptr && set(key, &calls) && get(key) == &calls;
    };
    int allowed = 0;
    for (bool enough = false; !enough; ++allowed) {
        ASSERT_LT(allowed, 20);
        shutdown();
        budget = allowed;
        enough = use();
        budget = -1;
        EXPECT_TRUE(use());
    }
    EXPECT_GT(allowed, 3);
    shutdown();
    EXPECT_EQ(Counted::destroyed, Counted::made);
}

TEST_F(Memory, ImpossibleSizeFails) { EXPECT_EQ(fetch(allocate_id(SIZE_MAX, nullptr, nullptr)), nullptr); }

}  // namespace
}  // namespace chime::tls
