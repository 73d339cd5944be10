// The host itself, so that a failure in the other cases can be put down to Chime.
#include "tests/host/host.hpp"

#include <gtest/gtest.h>

namespace chime::host {
namespace {

TEST(Host, GivesEachRequestItsOwnOutputAndDocumentRoot) {
    Engine engine;
    PhpThread thread(engine);
    const std::string code =
        R"(echo $_SERVER['DOCUMENT_ROOT'], ' ', getenv('DOCUMENT_ROOT'), ' ', $runs ??= 0; $runs++;)";
    EXPECT_EQ(thread.run(code, "/srv/a"), "/srv/a /srv/a 0");
    EXPECT_EQ(thread.run(code, "/srv/b"), "/srv/b /srv/b 0");
}

}  // namespace
}  // namespace chime::host
