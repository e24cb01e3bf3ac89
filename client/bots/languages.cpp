#include "client/bots/languages.hpp"

#include <algorithm>
#include <sstream>

#include <climits>
#include <fmt/format.h>

#include "common/game/gomocup.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

// A number too large for an int is read as off the board, not as malformed.
std::optional<int> parse_coordinate(std::string_view text) {
    text = trimmed(text);
    const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    return is_digits(digits) ? std::optional(parse_integer(text).value_or(INT_MAX)) : std::nullopt;
}

std::optional<Position> parse_pair(std::string_view text, std::string_view separators) {
    const auto gap = text.find_first_of(separators);
    const auto first = parse_coordinate(text.substr(0, gap));
    const auto second = gap != std::string_view::npos ? parse_coordinate(text.substr(gap + 1)) : std::nullopt;
    return first && second ? std::optional(Position{*first, *second}) : std::nullopt;
}

std::string json_of(Position cell) {
    return fmt::format("[{},{}]", cell.row, cell.col);
}

Board board_of(const State& state) {
    return Board::from_rows(state.board, state.settings.win);
}

std::vector<Position> legal_in(const State& state) {
    return state.settings.is_classic() ? board_of(state).free_cells() : state.legal;
}

// Many bots count the marks to see whose turn it is, which works only if X began.
std::string with_x_first(std::string marks, const State& state) {
    if (!state.settings.is_swap2() &&
        state.players[state.settings.starter(state.round)].symbol == Symbol::o) {
        for (char& mark : marks) {
            mark = mark == 'X' || mark == 'O' ? static_cast<char>('X' + 'O' - mark) : mark;
        }
    }
    return marks;
}

std::string strings_of(const std::vector<std::string>& rows, const State& state) {
    return with_x_first(fmt::format(R"(["{}"])", fmt::join(rows, R"(",")")), state);
}

// Stones are listed in a playable order, since some engines ignore which side a stone belongs to.
std::vector<Position> stones_in_order(const State& state, Symbol mover) {
    const Board board = board_of(state);
    std::array<std::vector<Position>, 2> stones;  // the mover's, and the opponent's
    for (const Position cell : Board(board.size()).free_cells()) {
        if (board.at(cell) != Cell::empty) {
            stones[board.at(cell) == mark_of(mover) ? 0 : 1].push_back(cell);
        }
    }
    std::ranges::stable_partition(stones[1], [&](Position cell) { return cell != state.last; });
    std::vector<Position> ordered;
    for (std::size_t left = std::max(stones[0].size(), stones[1].size()); left > 0; --left) {
        for (const int side : {0, 1}) {
            if (left <= stones[side].size()) {
                ordered.push_back(*(stones[side].end() - left));
            }
        }
    }
    return ordered;
}

std::string stone_lines(const State& state, Symbol mover, bool with_sides) {
    const Board board = board_of(state);
    std::string lines;
    for (const Position cell : stones_in_order(state, mover)) {
        const char* side = board.at(cell) == mark_of(mover) ? ",1" : ",2";
        lines += gomocup_point(cell) + (with_sides ? side : "") + "\r\n";
    }
    return lines + "DONE\r\n";
}

// Engines aim at their limit and overshoot it a little, as other managers allow.
std::string time_lines(int ms_left) {
    const int aim_ms = std::max((ms_left * 9 / 10) - 10, ms_left / 2);
    return fmt::format("INFO timeout_turn {}\r\nINFO time_left {}\r\n", aim_ms, INT_MAX);
}

}  // namespace

std::string turn_line(const State& state, int ms_left) {
    const Settings& settings = state.settings;
    std::vector<std::string> legal;
    std::ranges::transform(legal_in(state), std::back_inserter(legal), json_of);
    std::string line = fmt::format(
        R"({{"you":"{}","board":{},"legal":[{}],"last":{},"size":{},"win":{},"variant":"{}","round":{},"ms_left":{})",
        with_x_first(std::string(name_of(state.turn.value_or(Symbol::x))), state),
        strings_of(state.board, state), fmt::join(legal, ","), state.last ? json_of(*state.last) : "null",
        settings.size, settings.win, name_of(settings.variant), state.round, ms_left);
    if (settings.traits().has_small_boards) {
        line += R"(,"boards":)" + strings_of(state.boards, state);
    } else if (settings.traits().has_fading_marks()) {
        line += R"(,"fading":)" + (state.fading ? json_of(*state.fading) : "null");
    }
    if (const auto& swap2 = state.swap2) {
        std::vector<std::string_view> can;
        std::ranges::transform(swap2->can, std::back_inserter(can), name_of<Swap2Turn::Action>);
        line += fmt::format(R"(,"swap2":{{"by":{},"can":["{}"]}})", swap2->by, fmt::join(can, R"(",")"));
    }
    return line + "}\n";
}

std::optional<Position> parse_move_line(std::string_view line) {
    return parse_pair(trimmed(line), " \t");
}

std::optional<Decision> parse_swap2_line(std::string_view line) {
    if (const auto cell = parse_move_line(line)) {
        return Decision{*cell};
    }
    const auto side = enum_named<Symbol>(ascii_upper(trimmed(line)));
    return side ? std::optional(Decision{.side = side}) : std::nullopt;
}

namespace codingame {

bool can_play(const Settings& settings) {
    return settings.traits().has_small_boards || (settings.is_classic() && settings.size == 3);
}

std::string turn_lines(const State& state) {
    const std::vector<Position> legal = legal_in(state);
    const Position last = state.last.value_or(Position{-1, -1});
    std::string lines = fmt::format("{} {}\n{}\n", last.row, last.col, legal.size());
    for (const Position cell : legal) {
        lines += fmt::format("{} {}\n", cell.row, cell.col);
    }
    return lines;
}

std::optional<Position> parse_answer(std::string_view line) {
    std::istringstream words{std::string(line)};
    std::string row;
    std::string col;
    words >> row >> col;
    return parse_move_line(row + ' ' + col);
}

}  // namespace codingame

namespace gomocup {

bool can_play(const Settings& settings) {
    return settings.is_five_in_a_row();
}

// Some engines read every value into an int.
std::string limits_lines(const Settings& settings, int memory_mib) {
    // Engines fill the memory that they are offered with one table, which takes time, and need more beside
    // it.
    const std::int64_t aim_bytes = std::int64_t{memory_mib} * 1024 * 1024 / 4;
    return fmt::format("INFO rule {}\r\nINFO timeout_match 0\r\nINFO max_memory {}\r\n",
                       settings.traits().is_exact ? 1 : 0, std::min<std::int64_t>(aim_bytes, INT_MAX));
}

std::string move_request(const State& state, const Board& known, int ms_left) {
    const std::string time = time_lines(ms_left);
    if (!state.last) {
        return time + "BEGIN\r\n";
    }
    const Symbol mover = state.turn.value_or(Symbol::x);
    Board expected = known;
    if (expected.contains(*state.last) && expected.at(*state.last) == Cell::empty) {
        expected.place(*state.last, other(mover));
    }
    return time + (expected.rows() == state.board && known.rows() != state.board
                       ? "TURN " + gomocup_point(*state.last) + "\r\n"
                       : "BOARD\r\n" + stone_lines(state, mover, true));
}

std::string swap2_request(const State& state, int ms_left, bool with_sides) {
    return time_lines(ms_left) + "SWAP2BOARD\r\n" +
           stone_lines(state, state.turn.value_or(Symbol::x), with_sides);
}

std::optional<std::vector<Position>> parse_swap2_reply(std::string_view line) {
    std::vector<Position> stones;
    if (ascii_upper(trimmed(line)) == "SWAP") {
        return stones;
    }
    std::string text;  // with no blank beside a comma
    for (std::string_view rest = line; !rest.empty();) {
        const std::size_t end = std::min(rest.find(','), rest.size());
        text.append(trimmed(rest.substr(0, end))).append(end < rest.size() ? "," : "");
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        const auto point = parse_pair(word, ",");
        if (!point) {
            return std::nullopt;
        }
        stones.push_back({point->col, point->row});
    }
    return stones.empty() ? std::nullopt : std::optional(stones);
}

std::optional<Reply> parse_reply(std::string_view line) {
    constexpr std::string_view suggest = "SUGGEST ";
    const std::string text = ascii_upper(trimmed(line));
    if (text == "OK" || text.starts_with("ERROR")) {
        return Reply{text == "OK" ? Reply::Kind::ok : Reply::Kind::error};
    }
    const bool is_suggestion = text.starts_with(suggest);
    const auto point = parse_pair(std::string_view(text).substr(is_suggestion ? suggest.size() : 0), ",");
    if (!point) {
        return std::nullopt;
    }
    return Reply{is_suggestion ? Reply::Kind::suggestion : Reply::Kind::move, {point->col, point->row}};
}

std::string acceptance_of(Position suggestion) {
    return "PLAY " + gomocup_point(suggestion) + "\r\n";
}

}  // namespace gomocup
}  // namespace ttt::client
