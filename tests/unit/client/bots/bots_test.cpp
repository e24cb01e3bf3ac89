#include "client/bots/arena/openings.hpp"
#include "client/bots/languages.hpp"
#include "client/bots/progress.hpp"
#include "client/bots/results/results.hpp"
#include "client/bots/submissions/source.hpp"
#include "client/shared/programs.hpp"
#include "common/line_cutter.hpp"
#include "tests/support/catch.hpp"

namespace ttt::client {
namespace {

constexpr Settings gomoku{.rounds = 4, .size = 15, .win = 5};

State state_after(const Settings& settings, const std::vector<Position>& moves) {
    State state{.settings = settings};
    state.show(Game(settings).after(moves).value_or(Game(settings)));
    return state;
}

}  // namespace

TEST_CASE("a turn is one line of JSON") {
    CHECK(turn_line(state_after({}, {{0, 0}, {1, 1}}), 1000) ==
          R"({"you":"X","board":["X**","*O*","***"],"legal":[[0,1],[0,2],[1,0],[1,2],[2,0],[2,1],[2,2]],)"
          R"("last":[1,1],"size":3,"win":3,"variant":"classic","round":1,"ms_left":1000})"
          "\n");
}

TEST_CASE("a move is two whole numbers and nothing else") {
    for (const char* line : {"1 2", " 1   2 ", "1\t2"}) {
        CHECK(parse_move_line(line) == Position{1, 2});
    }
    for (const char* line : {"", "1", "1 2 3", "1,2", "[1, 2]", "1.0 2", "move 1 2", "- -"}) {
        CHECK_FALSE(parse_move_line(line));
    }
}

TEST_CASE("a program's lines end in any way, and are bounded") {
    std::vector<std::string> lines;
    LineCutter cutter;
    for (const std::string& bytes : {std::string("a\r"), std::string("\nb\rc"), std::string(100'000, 'c')}) {
        cutter.feed(bytes, [&](std::string_view line) { lines.emplace_back(line); });
        CHECK(cutter.unfinished().size() <= LineCutter::max_line_bytes + 1);
    }
    cutter.flush([&](std::string_view line) { lines.emplace_back(line); });
    CHECK(lines == std::vector<std::string>{"a", "b", std::string(4093, 'c') + "..."});
}

TEST_CASE("a Gomocup engine hears one move if it knows the rest, and otherwise the board") {
    const State state = state_after(gomoku, {{0, 1}, {2, 3}, {4, 5}});
    const Board known = Board::from_rows(state_after(gomoku, {{0, 1}, {2, 3}}).board, 5);
    CHECK(gomocup::move_request(state, known, 1000).ends_with("\r\nTURN 5,4\r\n"));
    CHECK(gomocup::move_request(state, Board(15, 5), 1000)
              .ends_with("\r\nBOARD\r\n1,0,2\r\n3,2,1\r\n5,4,2\r\nDONE\r\n"));
    CHECK(gomocup::parse_reply(" 5 , 4").value_or(gomocup::Reply()).cell == Position{4, 5});
    CHECK_FALSE(gomocup::parse_reply("MESSAGE 5,4"));
}

TEST_CASE("a command needs a shell only for the shell's own syntax") {
    CHECK(plain_words(R"(java  -cp 'my bot' "a b"\ c '')") == Words{"java", "-cp", "my bot", "a b c", ""});
    for (const char* command : {"a | b", "a $HOME", "A=1 b", "a 'open", "a \"`b`\"", ""}) {
        CHECK_FALSE(plain_words(command));
    }
    CHECK(plain_words("a " + shell_word("it's $x")) == Words{"a", "it's $x"});
}

TEST_CASE("a file is loaded by an import or by its whole name") {
    const auto loads = [](FileKind kind, const char* text, const char* file) {
        return Source{"bot", kind, text}.loads(file);
    };
    CHECK(loads(FileKind::python, "from util import best", "class/util.py"));
    CHECK(loads(FileKind::python, "open('./book.txt')", "class/book.txt"));
    CHECK(loads(FileKind::shell, ". ./util.sh", "class/util.sh"));
    CHECK(loads(FileKind::cpp, "#include \"util.h\"", "class/util.cpp"));
    CHECK(loads(FileKind::java, "int cell = Util.best();", "class/Util.java"));
    CHECK_FALSE(loads(FileKind::python, "# import util\nimport utility\nutil = 1", "class/util.py"));
    CHECK_FALSE(loads(FileKind::python, "from random import choice", "class/choice.py"));
    CHECK_FALSE(loads(FileKind::python, "open('../book.txt')", "class/book.txt"));
}

TEST_CASE("an openings file reads the same however it was saved") {
    for (const char* text : {"h8 i9\na1\nb2\n", "\xef\xbb\xbf# caf\xe9\r\nH8I9\r\n\r\na1 # corner\r\nb2",
                             "h8,i9\ra1,\rb2,\r", "\"8,8\";\"9,9\"\n1,1\n2,2"}) {
        INFO(text);
        const auto file = parse_openings_file(text, gomoku, 1);
        REQUIRE(file);
        CHECK(file->openings == Openings{{{7, 7}, {8, 8}}, {{0, 0}}});
        CHECK(file->count == 3);
    }
    CHECK(parse_openings_file("h8\n\nh8 h8", gomoku, 1).error().message.starts_with("line 3: "));
    CHECK(parse_openings_file("1,2\r\n0,0, 1,0, -1,3\r\n", gomoku, 1)->openings ==
          Openings{{{9, 8}}, {{7, 7}, {7, 8}, {10, 6}}});
    CHECK(contains(parse_openings_file("0,0, 8,0", gomoku, 1).error().message, "counts from the centre"));
    CHECK(parse_openings_file("0,0, 1,0\nh8", gomoku, 1).error().message.starts_with("line 2: "));
    CHECK(parse_openings_file("# none", gomoku, 1).error().message == "it has no opening");
}

TEST_CASE("no name or note in the results can run as a formula") {
    const Results results{.rows = {{1, "-1"}, {2, "Bo"}},
                          .rounds = {{"m", 1, 0, 1, 0, Reason::resign, "=cmd(\"x\")", {{0, 1}, {2, 2}}}}};
    CHECK(games_csv(results).ends_with("\nm,1,'-1,Bo,'-1,resign,\"'=cmd(\"\"x\"\")\",\"0,1 2,2\"\n"));
    CHECK(crosstable_csv(results) == "name,'-1,Bo\n'-1,,\nBo,,\n");
    CHECK(standings_csv(results).find("\n1,'-1,") != std::string::npos);
}

TEST_CASE("the progress bar says how long is left") {
    CHECK(progress_line(0.45, "stage 5 of 11", std::chrono::seconds(80)) ==
          "[#########...........]  45%  stage 5 of 11, about 1:20 left");
}

}  // namespace ttt::client
