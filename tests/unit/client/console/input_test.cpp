#include "client/console/dialogs/console/questions.hpp"
#include "client/console/plain/plain_view.hpp"
#include "common/token.hpp"
#include "tests/support/catch.hpp"

namespace ttt::client {

TEST_CASE("a cell can be typed in several ways") {
    for (const char* line : {"2 3", "2,3", " 2 , 3 ", "2\t3", "02   3\r"}) {
        CHECK(*parse_coordinates(line, 3, 1) == std::vector{1, 2});
    }
    CHECK(*parse_coordinates("0", 3, 0) == std::vector{0});
}

TEST_CASE("a wrong answer gets its own reason") {
    for (const char* line : {"0", "4", "-1", "99999999999999999999", "1 4"}) {
        CHECK(parse_coordinates(line, 3, 1).error().message ==
              "That is off the board. Type a number from 1 to 3.");
    }
    for (const char* line : {"a", "1.5", "1 2 3", "1,", ",", "-", "1e0"}) {
        CHECK(contains(parse_coordinates(line, 3, 1).error().message, "whole number"));
    }
    CHECK(parse_coordinates("", 3, 0).error().message == "Type a number from 0 to 2, or help.");
}

TEST_CASE("a menu entry answers to its number, its word or a clear start of it") {
    const std::vector<MenuEntry> entries{
        {"1", "stats", "Stats"}, {"", "swap", ""}, {"2", "switch", "Switch"}};
    CHECK(find_entry(entries, "2") == &entries.back());
    CHECK(find_entry(entries, " STATS ") == &entries.front());
    CHECK(find_entry(entries, "sw") == &entries.back());
    CHECK(find_entry(entries, "s") == nullptr);
    CHECK(find_entry(entries, "3") == nullptr);
}

TEST_CASE("letter case and dashes don't matter in a recovery code") {
    CHECK(recovery_code_of("7kqm2xw9d4fahh3nb8rt") == "7KQM-2XW9-D4FA-HH3N-B8RT");
    CHECK(*parse_recovery_code("7KQM-2xw9 d4faHH3N-B8RT") == "7kqm2xw9d4fahh3nb8rt");
    CHECK(*parse_recovery_code("A bot's own token, as it is") == "A bot's own token, as it is");
    CHECK_FALSE(parse_recovery_code("7KQM"));
}

TEST_CASE("the keyboard takes files as Windows saves them, and no overlong line passes for an answer") {
    Keyboard keyboard;
    keyboard.feed("\xEF\xBB\xBF 2 \r\n1" + std::string(5000, ' ') + "x\n3");
    keyboard.end();
    CHECK(keyboard.peek() == "2");
    keyboard.drop();
    CHECK_FALSE(parse_coordinates(keyboard.peek().value(), 3, 1));
    keyboard.drop();
    CHECK(keyboard.peek() == "3");
    keyboard.drop();
    CHECK(keyboard.is_exhausted());
}

}  // namespace ttt::client
