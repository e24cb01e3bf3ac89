#include "client/shared/programs.hpp"

#include "client/bots/arena/openings.hpp"
#include "client/bots/languages.hpp"
#include "common/line_cutter.hpp"
#include "common/text.hpp"
#include "server/ai/gomocup/engine.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/require.hpp"

namespace ttt {
namespace {

using namespace client;

void check_line(std::string_view line) {
    require(!line.empty() && line.size() <= LineCutter::max_line_bytes &&
                line.find_first_of("\r\n") == std::string_view::npos,
            "a bad line");
    require(is_printable(excerpt(line)), "a control character got into a note");
    if (const auto cell = parse_move_line(line)) {
        require(parse_move_line(std::to_string(cell->row) + ' ' + std::to_string(cell->col)) == cell,
                "a move changes in a round trip");
        require(codingame::parse_answer(line) == cell, "a plain move is another on CodinGame");
    }
    if (const auto reply = gomocup::parse_reply(line); reply && reply->kind == gomocup::Reply::Kind::move) {
        require(!parse_move_line(line), "a line is a move in both languages");
        require(
            gomocup::parse_swap2_reply(line).value_or(std::vector{reply->cell}) == std::vector{reply->cell},
            "a move is other stones in swap2");
    }
}

}  // namespace

void fuzz_program(std::string_view bytes) {
    pbrain::GomocupEngine engine(
        "1",
        [](const Board& board, Variant, Duration time) {
            require(board.free_count() > 0 && time >= Duration(), "the computer was asked the impossible");
            return board.free_cells().front();
        },
        [](const Game& game, Duration) {
            return Decision{game.legal_moves().front(), swap2_step(game.moves().size()).can_choose
                                                            ? std::optional(Symbol::o)
                                                            : std::nullopt};
        });
    const auto take = [&](std::string_view line) {
        check_line(line);
        require(is_printable(engine.hear(line).value_or("")), "a control character got into a reply");
    };
    LineCutter lines;
    const std::size_t read_size = 1 + (bytes.size() % 97);
    for (std::size_t start = 0; start < bytes.size(); start += read_size) {
        lines.feed(bytes.substr(start, read_size), take);
    }
    lines.flush(take);

    constexpr Settings settings{.rounds = 10, .size = 15, .win = 5};
    if (const auto file = parse_openings_file(bytes, settings, 1)) {
        require(!validate(file->openings, settings, max_tournament_opening_moves),
                "an opening that the server would refuse");
    }
    require(static_cast<bool>(parse_name(name_like(bytes.substr(0, 255)).text)),
            "a file gave no usable name");
    const std::string word(bytes);
    require(plain_words("run " + shell_word(word)) == Words{"run", word}, "a word changes when it is quoted");
}

}  // namespace ttt
