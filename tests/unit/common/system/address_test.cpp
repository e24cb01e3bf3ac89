#include "common/system/address.hpp"

#include "tests/support/catch.hpp"

namespace ttt {

TEST_CASE("every form of address is understood") {
    CHECK(parse_address("Example.org")->text() == "example.org:7733");
    CHECK(parse_address("192.0.2.1:80")->text() == "192.0.2.1:80");
    CHECK(parse_address("tls://[::1]:9")->text() == "tls://[::1]:9");
    CHECK(parse_address("[::1]")->text() == "[::1]:7733");
    CHECK(parse_address("2001:db8::7733", 0)->port == 0);
    CHECK(parse_address("::1")->text() == "[::1]:7733");
}

TEST_CASE("a malformed address is refused") {
    const std::string text =
        GENERATE("", "tls://", "a:", "a:0", "a:65536", "a:b", ":80", "http://a", "[::1", "a b");
    CAPTURE(text);
    CHECK_FALSE(parse_address(text));
}

}  // namespace ttt
