#include "client/console/terminal/line_editor.hpp"
#include "client/shared/pages/clocks.hpp"
#include "client/shared/pages/notation.hpp"
#include "tests/support/catch.hpp"

namespace ttt::client {
namespace {

// The lines that these bytes from a terminal make, each followed by a bar.
std::string lines_from(std::string_view bytes) {
    const auto next_byte = [&] {
        const int byte = bytes.empty() ? -1 : static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(bytes.empty() ? 0 : 1);
        return byte;
    };
    LineEditor editor;
    std::string lines;
    while (!bytes.empty()) {
        if (const auto key = decode_key(next_byte(), next_byte);
            key && !editor.press(*key) && key->kind == Key::Kind::enter) {
            lines += editor.take() + '|';
        }
    }
    return lines;
}

}  // namespace

TEST_CASE("a paste is text, however many lines it has") {
    CHECK(lines_from("say \033[200~good game\r\nresign\n\033[201~").empty());
    CHECK(lines_from("say \033[200~good game\r\nresign\n\033[201~\r") == "say good game resign|");
}

TEST_CASE("the keypad types digits, and an unknown key nothing") {
    CHECK(lines_from("\033Or\033Ol\033Os\033OM") == "2,3|");
    CHECK(lines_from("a\033[15;2~\033xb\r") == "ab|");
}

TEST_CASE("a line is edited by whole characters") {
    CHECK(lines_from("李e\u0301龙\033[D\033[D小\r") == "李小e\u0301龙|");
    CHECK(lines_from("xe\u0301y\033[H\033[C\033[3~\033[Fz\r") == "xyz|");
    CHECK(lines_from("say good  luck \027game\r") == "say good  game|");
    CHECK(lines_from("one\027\027two\r") == "two|");
}

TEST_CASE("a cell has a letter from 7x7 on, and may be typed in full-width forms") {
    CHECK(*parse_coordinates("J9", 15, 1) == std::vector{8, 9});
    CHECK(*parse_coordinates("a0", 7, 0) == std::vector{0, 0});
    CHECK(*parse_coordinates("２　３", 3, 1) == std::vector{1, 2});
    CHECK_FALSE(parse_coordinates("h1", 7, 1));
    CHECK_FALSE(parse_coordinates("a1", 6, 1));
    CHECK(cell_name({8, 9}, 15, 1) == "j9");
}

TEST_CASE("a clock is typed as players say it") {
    const RequestedSettings blitz = *with_clock({}, "0.5+2");
    CHECK(blitz.clock_ms == 30'000);
    CHECK(blitz.increment_ms == 2000);
    CHECK(with_clock(blitz, "30/move")->move_seconds == 30);
    CHECK_FALSE(with_clock(blitz, "none")->clock_ms);
    for (const char* wrong : {"", "0+2", "3+", "181+0", "3+181", "nan+0", "-1+0", "0/move", "3+2+1"}) {
        CAPTURE(wrong);
        CHECK_FALSE(with_clock({}, wrong));
    }
    CHECK(running_clock_text(9401) == "0:09.5");
    CHECK(running_clock_text(61'000) == "1:01");
}

TEST_CASE("the opening that an error gives as an example can be played") {
    const Settings settings = GENERATE(Settings{}, Settings{.size = 15, .win = 5},
                                       Settings{.variant = Variant::ultimate, .size = 9});
    const std::string message = parse_opening("junk", settings, 1).error().message;
    const auto example = parse_opening(message.substr(message.rfind(':') + 1), settings, 1);
    REQUIRE(example);
    CHECK(example->size() == 2);
}

}  // namespace ttt::client
