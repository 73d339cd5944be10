#include "tests/core/tls/support.hpp"

namespace chime::tls {
namespace {

using Keys = TlsTest;
int one, two;
Key first, second;

TEST_F(Keys, EachThreadHasItsOwnValue) {
    const Key key = create_key();
    EXPECT_EQ(get(key), nullptr);
    ASSERT_TRUE(set(key, &one));
    on_new_thread([&] {
        EXPECT_EQ(get(key), nullptr);
        ASSERT_TRUE(set(key, &one));
        ASSERT_TRUE(set(key, &two));
        EXPECT_EQ(get(key), &two);
    });
    EXPECT_EQ(get(key), &one);
}

TEST_F(Keys, MoreThan65536FitOnOneOsKey) {
    std::vector<Key> keys(70'000);
    for (Key& key : keys) key = create_key(count_call);
    on_new_thread([&] {
        for (Key& key : keys) ASSERT_TRUE(set(key, &key));
        for (Key& key : keys) ASSERT_EQ(get(key), &key);
    });
    EXPECT_EQ(calls, 70'000);
}

TEST_F(Keys, RecycledSlotShowsNoStaleValue) {
    const Key old = create_key(count_call);
    Worker worker;
    worker.run([&] { ASSERT_TRUE(set(old, &one)); });
    ASSERT_TRUE(delete_key(old));
    const Key fresh = create_key();
    ASSERT_EQ(static_cast<uint32_t>(fresh), static_cast<uint32_t>(old));
    worker.run([&] {
        EXPECT_EQ(get(old), nullptr);
        EXPECT_EQ(get(fresh), nullptr);
        ASSERT_TRUE(set(fresh, &two));
        EXPECT_EQ(get(old), nullptr);
        EXPECT_FALSE(set(old, &one));
        EXPECT_EQ(get(fresh), &two);
    });
    EXPECT_FALSE(delete_key(old));
}

TEST_F(Keys, IdsThatWereNeverCreatedAreRefused) {
    for (const Key key : {Key{0}, Key{16}, ~Key{0} << 4}) {
        EXPECT_FALSE(set(key, &one));
        EXPECT_EQ(get(key), nullptr);
        EXPECT_FALSE(delete_key(key));
    }
    EXPECT_FALSE(delete_key(allocate_id(1, nullptr, nullptr)));
    EXPECT_FALSE(free_id(create_key()));
}

TEST_F(Keys, DestructorGetsTheValueOnItsThreadAfterTheKeyIsCleared) {
    first = create_key();
    second = create_key([](void* value) {
        EXPECT_EQ(value, &two);
        EXPECT_EQ(get(second), nullptr);
        EXPECT_EQ(get(first), &one);
        ++calls;
    });
    on_new_thread([] { ASSERT_TRUE(set(first, &one) && set(second, &two)); });
    EXPECT_EQ(calls, 1);
}

TEST_F(Keys, NoDestructorRunsForANullValueOrADeletedKey) {
    const Key cleared = create_key(count_call);
    const Key deleted = create_key(count_call);
    on_new_thread([&] {
        ASSERT_TRUE(set(cleared, &one) && set(cleared, nullptr) && set(deleted, &one));
        ASSERT_TRUE(delete_key(deleted));
    });
    EXPECT_EQ(calls, 0);
}

TEST_F(Keys, DestructorMaySetAKeyThatMovesTheSlots) {
    first = create_key([](void*) { EXPECT_TRUE(set(second, &two)); });
    for (int i = 0; i < 1000; ++i) second = create_key(count_call);
    on_new_thread([] { ASSERT_TRUE(set(first, &one)); });
    EXPECT_EQ(calls, 1);
}

TEST_F(Keys, DestructorThatKeepsSettingItsKeyIsGivenUpOn) {
    first = create_key([](void* value) { calls += set(first, value) ? 1 : 0; });
    on_new_thread([] { ASSERT_TRUE(set(first, &one)); });
    EXPECT_EQ(calls, kDestructorRounds);
}

TEST_F(Keys, DestructorMayDeleteItsKey) {
    first = create_key([](void*) { calls += delete_key(first) ? 1 : 0; });
    on_new_thread([] { ASSERT_TRUE(set(first, &one)); });
    EXPECT_EQ(calls, 1);
}

TEST_F(Keys, ThreadsCreateAndDeleteAtOnce) {
    const auto churn = [] {
        for (int i = 0; i < 2000; ++i) {
            const Key key = create_key(count_call);
            ASSERT_EQ(get(key), nullptr);
            ASSERT_TRUE(set(key, &i));
            ASSERT_EQ(get(key), &i);
            ASSERT_TRUE(delete_key(key));
        }
    };
    race(3, churn, churn);
    EXPECT_EQ(calls, 0);
}

}  // namespace
}  // namespace chime::tls
