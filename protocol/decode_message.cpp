#include "protocol/codec.hpp"
#include "protocol/json_reader.hpp"

namespace ttt {
namespace {

// What a client relies on when it indexes the board and does sums with the score.
bool is_coherent(const State& state) {
    const int size = state.settings.size;
    const auto is_row = [&](const std::string& row) {
        return std::ssize(row) == size && row.find_first_not_of("*XO") == std::string::npos;
    };
    const auto is_count = [](int rounds) { return rounds >= 0 && rounds <= max_rounds; };
    return size >= Board::min_size && size <= Board::max_size && std::ssize(state.board) == size &&
           std::ranges::all_of(state.board, is_row) && (!state.last || Board(size).contains(*state.last)) &&
           state.players[0].symbol != state.players[1].symbol && is_count(state.round) &&
           is_count(state.players[0].score) && is_count(state.players[1].score) &&
           state.turn.has_value() != state.result.has_value();
}

}  // namespace

std::optional<DecodedMessage> decode_message(std::string_view line) {
    const wire::Json json = wire::parse_line(line);
    const auto type = json.find("type");
    if (type == json.end() || !type->is_string()) {
        return std::nullopt;
    }
    const auto message = wire::JsonReader::typed_object<Message>(json, type->get_ref<const std::string&>(),
                                                                 wire::Strings::made_printable);
    if (!message) {
        return std::nullopt;
    }
    if (const auto* state = std::get_if<State>(&*message); state != nullptr && !is_coherent(*state)) {
        return std::nullopt;
    }
    const auto id = json.find("id");
    const bool has_id = id != json.end() && (id->is_number_integer() || id->is_string());
    return DecodedMessage{has_id ? id->dump() : "", *message};
}

}  // namespace ttt
