#include "server/ai/gomocup/engine.hpp"

#include <algorithm>
#include <charconv>
#include <utility>
#include <vector>

#include <climits>

#include "common/charset.hpp"
#include "common/game/gomocup.hpp"
#include "common/game/rules.hpp"
#include "common/text.hpp"

namespace ttt::pbrain {
namespace {

constexpr int five = 5;
constexpr std::int64_t exactly_five_bit = 1;

// The first word in capitals, and the rest.
std::pair<std::string, std::string_view> first_word_of(std::string_view line) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    return {ascii_upper(word), trimmed(line.substr(word.size()))};
}

// Parses whole numbers with commas between them. Empty unless there are exactly `count`.
std::vector<int> numbers_in(std::string_view text, std::size_t count) {
    std::vector<int> numbers;
    for (std::size_t start = 0; start <= text.size() && numbers.size() <= count;) {
        const std::string_view piece = text.substr(start, text.find(',', start) - start);
        const auto number = parse_integer(trimmed(piece));
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
        start += piece.size() + 1;
    }
    return numbers.size() == count ? numbers : std::vector<int>();
}

std::optional<Position> cell_on(const Board& board, const std::vector<int>& x_and_y) {
    const Position cell = x_and_y.empty() ? Position{-1, -1} : Position{x_and_y[1], x_and_y[0]};
    return board.contains(cell) ? std::optional(cell) : std::nullopt;
}

bool has_five(const Board& board, bool must_be_exact) {
    return find_window(board,
                       [&](const Window& window) {
                           const auto is_same = [&](int index) {
                               return board.contains(window[index]) &&
                                      board.at(window[index]) == board.at(window[0]);
                           };
                           return board.at(window[0]) != Cell::empty &&
                                  std::ranges::all_of(std::array{1, 2, 3, 4}, is_same) &&
                                  !(must_be_exact && (is_same(-1) || is_same(five)));
                       })
        .has_value();
}

}  // namespace

std::optional<std::string> GomocupEngine::hear(std::string_view line) {
    const std::string text = *decode_text(line, "UTF-8");
    const auto [command, arguments] = first_word_of(trimmed(text));
    if (command.empty()) {
        return std::nullopt;
    }
    if (command == "END") {
        has_ended_ = true;
    } else if (command == "INFO") {
        take_info(arguments);
    } else if (reading_ == Reading::commands) {
        return obey(command, arguments);
    } else if (command == "DONE") {
        return move();
    } else {
        reading_ == Reading::board ? take_stone(line) : take_swap2_stone(line);
    }
    return std::nullopt;
}

std::optional<std::string> GomocupEngine::obey(const std::string& command, std::string_view arguments) {
    if (command == "ABOUT") {
        return R"(name="ttt", version=")" + version_ + R"(", author="The ttt project")";
    }
    if (command == "START") {
        return start(parse_integer(arguments));
    }
    if (command == "RECTSTART") {
        const std::vector<int> sides = numbers_in(arguments, 2);
        return start(!sides.empty() && sides[0] == sides[1] ? std::optional(sides[0]) : std::nullopt);
    }
    if (command == "RESTART") {
        return board_ ? start(board_->size()) : "ERROR START must come first";
    }
    if (command == "BOARD" || command == "SWAP2BOARD") {
        reading_ = command == "BOARD" ? Reading::board : Reading::swap2;
        swap2_stones_.clear();
        board_ = board_ ? std::optional(Board(board_->size(), five)) : std::nullopt;
        return std::nullopt;
    }
    if (command == "TURN") {
        take_stone(std::string(arguments) + ",2");
    }
    if (command == "TURN" || command == "BEGIN") {
        return move();
    }
    return command == "TAKEBACK" ? take_back(arguments) : "UNKNOWN command " + excerpt(command);
}

std::string GomocupEngine::start(std::optional<int> size) {
    board_.reset();
    if (!size || *size < five || *size > Board::max_size) {
        return "ERROR the board must be a square with a side of 5 to 20";
    }
    board_ = Board(*size, five);
    left_ms_ = match_ms_;
    return "OK";
}

// Unknown keys are ignored, since managers have keys of their own. No key expects a reply.
void GomocupEngine::take_info(std::string_view arguments) {
    const auto [key, text] = first_word_of(arguments);
    std::int64_t value = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) {
        return;
    }
    const std::int64_t ms = std::clamp<std::int64_t>(value, 0, INT_MAX);
    if (key == "TIMEOUT_TURN") {
        turn_ms_ = ms;
    } else if (key == "TIMEOUT_MATCH") {
        match_ms_ = ms;
        left_ms_ = ms;
    } else if (key == "TIME_LEFT") {
        left_ms_ = ms;
    } else if (key == "MAX_MEMORY") {
        max_memory_ = value;
    } else if (key == "RULE") {
        rule_ = value;
    }
}

// "x,y,1" is our own, and "x,y,2" the opponent's.
void GomocupEngine::take_stone(std::string_view line) {
    const std::vector<int> numbers = numbers_in(line, 3);
    const auto cell = board_ ? cell_on(*board_, numbers) : std::nullopt;
    if (board_ && cell && board_->at(*cell) == Cell::empty && (numbers[2] == 1 || numbers[2] == 2)) {
        board_->place(*cell, numbers[2] == 1 ? Symbol::x : Symbol::o);
    } else {
        complaint_ = "a stone isn't on an empty point of the board";
    }
}

void GomocupEngine::take_swap2_stone(std::string_view line) {
    const auto cell = board_ ? cell_on(*board_, numbers_in(line, 2)) : std::nullopt;
    if (!cell || std::ranges::count(swap2_stones_, *cell) > 0) {
        complaint_ = "a stone isn't on an empty point of the board";
    } else if (swap2_stones_.size() <= most_swap2_stones) {
        swap2_stones_.push_back(*cell);
    }
}

std::optional<std::string> GomocupEngine::validate_moving() const {
    if (!board_) {
        return "START must come first";
    }
    if ((rule_ & ~exactly_five_bit) != 0) {
        return "the only rules are 0 (freestyle) and 1 (exactly five)";
    }
    if (max_memory_ > 0 && max_memory_ < memory_needed) {
        return "max_memory must be " + std::to_string(memory_needed) + " at least";
    }
    if (board_->free_count() == 0 || has_five(*board_, rule_ == exactly_five_bit)) {
        return "the game is over";
    }
    return complaint_;
}

std::string GomocupEngine::move() {
    const auto error = validate_moving();
    const bool is_swap2 = std::exchange(reading_, Reading::commands) == Reading::swap2;
    complaint_.reset();
    if (error || !board_) {
        return "ERROR " + error.value_or("");
    }
    if (is_swap2) {
        return answer_swap2(*board_);
    }
    const Position cell =
        think_(*board_, rule_ == exactly_five_bit ? Variant::exact : Variant::classic, take_time());
    board_->place(cell, Symbol::x);
    return gomocup_point(cell);
}

// Three stones for an empty board. Otherwise SWAP takes the first stone's side, and a move takes the other.
std::string GomocupEngine::answer_swap2(Board& board) {
    if (!swap2_stones_.empty() && !swap2_step(swap2_stones_.size()).can_choose) {
        return "ERROR SWAP2BOARD takes 0, 3 or 5 stones";
    }
    const bool is_exact =
        rule_ == exactly_five_bit && !validate(Category{Variant::exact, board.size(), five});
    Game game({.variant = is_exact ? Variant::exact : Variant::classic, .size = board.size(), .win = five});
    std::ranges::for_each(swap2_stones_, [&](Position cell) { game.play(cell); });
    const Duration time = take_time();  // only the last stone takes any of it
    std::string reply;
    Decision decision;
    do {
        decision = open_(game, time);
        if (decision.side != Symbol::x) {
            reply += (reply.empty() ? "" : " ") + gomocup_point(decision.cell);
            game.play(decision.cell);
        }
    } while (game.moves().size() < first_swap2_stones);
    const Symbol first = decision.side.value_or(Symbol::x);
    for (std::size_t index = 0; const Position cell : game.moves()) {
        board.place(cell, index++ % 2 == 0 ? first : other(first));
    }
    return reply.empty() ? "SWAP" : reply;
}

std::string GomocupEngine::take_back(std::string_view arguments) {
    const auto cell = board_ ? cell_on(*board_, numbers_in(arguments, 2)) : std::nullopt;
    if (!board_ || !cell || board_->at(*cell) == Cell::empty) {
        return "ERROR there is no stone there";
    }
    board_->remove(*cell);
    return "OK";
}

// Leaves a margin for the pipes, and for a busy machine.
Duration GomocupEngine::take_time() {
    constexpr int moves_to_go = 20;
    constexpr int margin_ms = 10;
    const std::int64_t share = left_ms_ && match_ms_ != 0 ? *left_ms_ / moves_to_go : turn_ms_;
    const auto ms = std::max<std::int64_t>((std::min(turn_ms_, share) * 19 / 20) - margin_ms, 0);
    if (left_ms_) {  // in case the manager doesn't say
        *left_ms_ -= std::min(*left_ms_, ms);
    }
    return std::chrono::milliseconds(ms);
}

}  // namespace ttt::pbrain
