#include "client/console/terminal/key.hpp"

#include <map>
#include <string>

namespace ttt::client {
namespace {

constexpr int escape_code = 0x1B;

using Kind = Key::Kind;

constexpr int control(char letter) {
    return letter - '@';
}

template <class Code>
std::optional<Key> look_up(const std::map<Code, Kind>& kinds, const Code& code) {
    const auto found = kinds.find(code);
    return found == kinds.end() ? std::nullopt : std::optional(Key{found->second});
}

std::optional<Key> key_of_byte(int byte) {
    static const std::map<int, Kind> kinds{{'\n', Kind::enter},
                                           {'\r', Kind::enter},
                                           {0x7F, Kind::erase},
                                           {control('H'), Kind::erase},
                                           {control('W'), Kind::erase_word},
                                           {control('U'), Kind::erase_line},
                                           {control('D'), Kind::end_of_input},
                                           {control('A'), Kind::home},
                                           {control('E'), Kind::end}};
    if (byte == '\t' || (byte >= ' ' && byte <= 0xFF && byte != 0x7F)) {
        return Key{.byte = byte == '\t' ? ' ' : static_cast<char>(byte)};
    }
    return look_up(kinds, byte);
}

// Decodes as xterm's "Control Sequences" describes. Modifiers are ignored.
std::optional<Key> key_of_sequence(int introducer, const std::string& parameters, int last) {
    static const std::map<int, Kind> lettered{{'A', Kind::up},   {'B', Kind::down}, {'C', Kind::right},
                                              {'D', Kind::left}, {'H', Kind::home}, {'F', Kind::end}};
    static const std::map<std::string, Kind> numbered{
        {"1", Kind::home},      {"7", Kind::home},           {"4", Kind::end},
        {"8", Kind::end},       {"3", Kind::erase_ahead},    {"5", Kind::page_up},
        {"6", Kind::page_down}, {"200", Kind::paste_begins}, {"201", Kind::paste_ends}};
    if (introducer == 'O' && (last == 'M' || (last >= 'j' && last <= 'y'))) {  // the keypad
        return key_of_byte(last - 0x40);
    }
    return last == '~' ? look_up(numbered, parameters.substr(0, parameters.find(';')))
                       : look_up(lettered, last);
}

}  // namespace

std::optional<Key> decode_key(int byte, const std::function<int()>& next_byte) {
    if (byte != escape_code) {
        return key_of_byte(byte);
    }
    int introducer = next_byte();
    if (introducer == escape_code) {  // Alt with an arrow, on some terminals
        introducer = next_byte();
    }
    if (introducer != '[' && introducer != 'O') {  // a lone escape, or else a letter with Alt
        return introducer < 0 || introducer == escape_code ? std::optional(Key{Kind::escape}) : std::nullopt;
    }
    constexpr std::size_t max_parameter_bytes = 64;
    std::string parameters;
    int last = next_byte();
    for (; last >= ' ' && last < '@' && parameters.size() < max_parameter_bytes; last = next_byte()) {
        parameters += static_cast<char>(last);
    }
    return key_of_sequence(introducer, parameters, last);
}

}  // namespace ttt::client
