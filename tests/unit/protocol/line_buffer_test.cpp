#include "protocol/line_buffer.hpp"

#include "tests/support/catch.hpp"

namespace ttt {

TEST_CASE("lines come whole, however they were cut, and blank ones are skipped") {
    LineBuffer buffer(10);
    buffer.append("on");
    CHECK_FALSE(buffer.next_line());
    buffer.append("e\r\n\n \r\ntwo\nth");
    CHECK(buffer.next_line() == "one");
    CHECK(buffer.next_line() == "two");
    CHECK_FALSE(buffer.next_line());
}

TEST_CASE("freeing a line buffer loses no part of a line") {
    LineBuffer buffer(10);
    buffer.append("one\ntw");
    CHECK(buffer.next_line() == "one");
    buffer.free_if_empty();
    buffer.append("o\n");
    CHECK(buffer.next_line() == "two");
    CHECK(buffer.empty());
    buffer.free_if_empty();
    buffer.append("three\n");
    CHECK(buffer.next_line() == "three");
}

TEST_CASE("a line overflows at its first byte too many, after the lines before it") {
    LineBuffer buffer(4);
    buffer.append("1234\n1234");
    CHECK(buffer.next_line() == "1234");
    CHECK_FALSE(buffer.next_line());
    CHECK_FALSE(buffer.overflowed());
    buffer.append(GENERATE("5", "\r\nok\n"));
    CHECK_FALSE(buffer.next_line());
    CHECK(buffer.overflowed());
}

}  // namespace ttt
