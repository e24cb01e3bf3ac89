#include "common/text.hpp"

#include "common/token_bucket.hpp"
#include "tests/support/catch.hpp"

namespace ttt {

TEST_CASE("controls and invalid bytes are replaced, and other text stays") {
    CHECK(printable("a\x1b[2J\r\n") == "a\uFFFD[2J\uFFFD\uFFFD");
    CHECK(printable("\xC2\x9B\xFF") == "\uFFFD\uFFFD");
    CHECK(printable("\xE2\x80\xAE\xE2\x80\xAC\xE2\x80\xA8") == "\uFFFD\uFFFD\uFFFD");
    CHECK(printable("Zoë 李 👩‍💻") == "Zoë 李 👩‍💻");
}

TEST_CASE("width counts terminal columns") {
    CHECK(display_width("Zoe\u0308") == 3);
    CHECK(display_width("李小龙") == 6);
    CHECK(display_width("हिन्दी") == 5);
}

TEST_CASE("a long text is shortened between words") {
    CHECK(shortened("one two three", 13) == "one two three");
    CHECK(shortened("one two three", 12) == "one two...");
    CHECK(shortened("one two three", 10) == "one two...");
    CHECK(shortened("one two three", 9) == "one...");
    CHECK(shortened("ééééééé", 6) == "ééé...");
}

TEST_CASE("only whole decimal numbers are integers") {
    CHECK(parse_integer("010") == 10);
    for (const char* text : {"", "1.5", "0x1", "1 ", "99999999999"}) {
        CHECK_FALSE(parse_integer(text));
    }
}

TEST_CASE("an allowance gives its burst at once, and then one an interval") {
    using namespace std::chrono_literals;
    const Instant start(1h);
    TokenBucket allowance({2, 10s});
    CHECK(allowance.try_spend(start));
    CHECK(allowance.try_spend(start));
    CHECK_FALSE(allowance.try_spend(start + 9s));
    CHECK(allowance.wait(start + 9s) == 1s);
    CHECK(allowance.try_spend(start + 10s));
    allowance.drain(start + 15s);
    CHECK(allowance.wait(start + 15s) == 10s);
}

}  // namespace ttt
