#include "src/trace/json.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace chime::trace {
namespace {

using namespace std::string_view_literals;

std::string escaped(std::string_view text, std::size_t room = 100) {
    std::vector<char> out(room);
    escape_json(text, out);
    return out.data();
}

TEST(Json, EscapesWhatCouldEndAStringOrStartATag) {
    EXPECT_EQ(escaped("a\"\\\n\0<b>"sv), "a\\u0022\\u005c\\u000a\\u0000\\u003cb\\u003e");
}

TEST(Json, KeepsUtf8AndReplacesOtherBytes) {
    EXPECT_EQ(escaped("\xc3\xa9\xe2\x82\xac\xf0\x9f\x94\x94"), "\xc3\xa9\xe2\x82\xac\xf0\x9f\x94\x94");
    EXPECT_EQ(escaped("\xe9t"), "\\ufffdt");
    EXPECT_EQ(escaped("\xed\xa0\x80"), "\\ufffd\\ufffd\\ufffd");
    EXPECT_EQ(escaped("\xc0\xa2"), "\\ufffd\\ufffd");
}

TEST(Json, CutsBetweenCharacters) {
    EXPECT_EQ(escaped("ab\xe2\x82\xac", 5), "ab");
    EXPECT_EQ(escaped("ab\"", 8), "ab");
}

}  // namespace
}  // namespace chime::trace
