#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_map>

#include "protocol/all.hpp"
#include "protocol/codec.hpp"

namespace ttt {
namespace {

// An object's members as pieces of its text. A string value keeps its quotes.
class FlatObject {
public:
    bool parse(std::string_view line) {
        rest_ = line;
        if (!take('{')) {
            return false;
        }
        do {
            const std::string_view key = take_string();
            const std::string_view value = take(':') ? take_value() : "";
            if (key.empty() || value.empty() || count_ == members_.size()) {
                return false;
            }
            members_[count_++] = {key.substr(1, key.size() - 2), value};
        } while (take(','));
        return take('}') && rest_.empty();
    }

    // The member's text, or empty if it is absent or null. Of two members with one name, the later counts.
    std::string_view operator[](std::string_view name) const {
        for (std::size_t index = count_; index-- > 0;) {
            if (const auto& [key, value] = members_[index]; key == name) {
                return value == "null" ? "" : value;
            }
        }
        return {};
    }

private:
    static constexpr std::size_t max_digits = 9;  // so that a number fits any integer member

    bool take(char wanted) {
        skip_spaces();
        return rest_.starts_with(wanted) && !take_first(1).empty();
    }

    std::string_view take_value() {
        skip_spaces();
        if (rest_.starts_with('"')) {
            return take_string();
        }
        const std::size_t digits = run_from(0, [](char byte) { return byte >= '0' && byte <= '9'; });
        if (digits > 0) {
            return digits == 1 || (digits <= max_digits && rest_[0] != '0') ? take_first(digits) : "";
        }
        const std::string_view word =
            take_first(run_from(0, [](char byte) { return byte >= 'a' && byte <= 'z'; }));
        return word == "true" || word == "false" || word == "null" ? word : "";
    }

    std::string_view take_string() {
        skip_spaces();
        if (!rest_.starts_with('"')) {
            return {};
        }
        const std::size_t end =
            run_from(1, [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; });
        return rest_.substr(end).starts_with('"') ? take_first(end + 1) : "";
    }

    void skip_spaces() {
        take_first(run_from(0, [](char byte) { return byte == ' '; }));
    }

    std::size_t run_from(std::size_t index, auto belongs) const {
        while (index < rest_.size() && belongs(rest_[index])) {
            ++index;
        }
        return index;
    }

    std::string_view take_first(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(length);
        return taken;
    }

    std::string_view rest_;
    std::array<std::pair<std::string_view, std::string_view>, 12> members_;
    std::size_t count_ = 0;
};

std::optional<std::string_view> string_in(std::string_view text) {
    return text.starts_with('"') ? std::optional(text.substr(1, text.size() - 2)) : std::nullopt;
}

template <class Value>
bool read(std::string_view text, Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
        value = text == "true";
        return value || text == "false";
    } else if constexpr (std::is_integral_v<Value>) {
        return std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc();
    } else if constexpr (std::is_enum_v<Value>) {
        const auto named = enum_named<Value>(string_in(text).value_or(""));
        value = named.value_or(Value());
        return named.has_value();
    } else {
        value = string_in(text).value_or("");
        return text.starts_with('"');
    }
}

// A flat object holds no list.
template <class Value>
bool read(std::string_view /*text*/, std::vector<Value>& /*values*/) {
    return false;
}

template <class Value>
bool read(std::string_view /*text*/, std::array<Value, 2>& /*values*/) {
    return false;
}

template <class Value>
bool read(std::string_view text, std::optional<Value>& value) {
    return read(text, value.emplace());
}

// Whatever doesn't fit is left to the general reader, which words the error.
struct FieldReader {
    const FlatObject& object;
    bool fits = true;

    void operator()(std::string_view name, auto& member, const auto&... limit) {
        fits = fits && read(object[name], member) && (!validate_field(member, limit) && ...);
    }

    template <class Value>
    void operator()(std::string_view name, std::optional<Value>& member, const auto&... limit) {
        maybe(name, member, limit...);
    }

    void maybe(std::string_view name, auto& member, const auto&... limit) {
        const std::string_view text = object[name];
        fits = fits && (text.empty() || (read(text, member) && (!validate_field(member, limit) && ...)));
    }

    void only_if(bool /*condition*/, std::string_view name, auto& member, const auto&... limit) {
        maybe(name, member, limit...);
    }
};

template <class Type>
std::optional<DecodedRequest> read_flat(const FlatObject& object, std::string_view id) {
    Type request;
    FieldReader reader{object};
    visit_fields(request, reader);
    return reader.fits ? std::optional(DecodedRequest{RequestId(id), validated(std::move(request))})
                       : std::nullopt;
}

}  // namespace

std::optional<DecodedRequest> read_simple_request(std::string_view line) {
    FlatObject object;
    if (!object.parse(line)) {
        return std::nullopt;
    }
    const std::string_view id = object["id"];
    static const auto readers = [] {
        std::unordered_map<std::string_view, decltype(&read_flat<request::Move>)> all;
        for_each_request_type([&]<class Type>(const Type&) { all[Type::kind.type] = read_flat<Type>; });
        return all;
    }();
    const auto reader = readers.find(string_in(object["type"]).value_or(""));
    if (reader == readers.end() || id == "true" || id == "false" || id.size() > max_id_bytes) {
        return std::nullopt;
    }
    return reader->second(object, id);
}

}  // namespace ttt
