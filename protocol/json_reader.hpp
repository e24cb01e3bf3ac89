#pragma once

#include <algorithm>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include <nlohmann/json.hpp>

#include "common/error.hpp"
#include "common/text.hpp"
#include "protocol/wire.hpp"

namespace ttt::wire {

using Json = nlohmann::json;

// A discarded value if the line isn't JSON.
inline Json parse_line(std::string_view line) {
    if (line.find('\0') != std::string_view::npos) {  // the parser would take a NUL for the end
        return Json::value_t::discarded;
    }
    return Json::parse(line, nullptr, false);
}

// A request has to be right in every part. A message may come from a newer server, so what isn't understood
// costs as little as it can: a word becomes `unknown`, a number loses its fraction, a field keeps its
// default, and a list loses that entry. A message's text is also made printable.
enum class Reading : std::uint8_t { strict, tolerant };

// Fills structs from JSON by its own rules: the library's conversions take 1.5 and true for integers.
class JsonReader {
public:
    template <class Struct>
    static MaybeError fill(Struct& value, const Json& object, Reading reading) {
        JsonReader reader(reading);
        reader.read(object, value);
        return reader.error_;
    }

    void operator()(const char* name, auto& member, const auto&... limit) {
        const Json* found = find(name);
        if (found == nullptr) {
            fail("is missing");
        } else if (lists_entered_ == 0) {
            read_or_keep(*found, member);  // outside a list, no entry can be dropped instead
        } else {
            read(*found, member);
        }
        (check(member, limit), ...);
    }

    template <class Value>
    void operator()(const char* name, std::optional<Value>& member, const auto&... limit) {
        maybe(name, member, limit...);
    }

    void maybe(const char* name, auto& member, const auto&... limit) {
        if (const Json* found = find(name)) {
            read_or_keep(*found, member);
            (check(member, limit), ...);
        }
    }

    void only_if(bool /*condition*/, const char* name, auto& member, const auto&... limit) {
        maybe(name, member, limit...);
    }

private:
    explicit JsonReader(Reading reading) : reading_(reading) {}

    bool is_tolerant() const { return reading_ == Reading::tolerant; }

    void check(const auto& member, const auto& limit) {
        if (!is_tolerant() && !error_) {
            error_ = validate_field(member, limit);
        }
    }

    const Json* find(const char* name) {
        field_ = name;
        const auto found = object_->find(name);
        return found == object_->end() || found->is_null() ? nullptr : &*found;
    }

    // False if a tolerant reader has passed the value over, and left the member as it was.
    template <class Value>
    bool read_or_keep(const Json& json, Value& member) {
        if (!is_tolerant() || error_) {
            read(json, member);
            return true;
        }
        Value value = member;
        read(json, value);
        if (std::exchange(error_, std::nullopt)) {
            return false;
        }
        member = std::move(value);
        return true;
    }

    void fail(const std::string& complaint) {
        if (!error_) {
            error_ = Error{"The field '" + std::string(field_) + "' " + complaint + "."};
        }
    }

    bool expect(bool fits, std::string_view what) {
        if (!fits) {
            fail("must be " + std::string(what));
        }
        return fits;
    }

    void read(const Json& json, bool& value) {
        value = expect(json.is_boolean(), "true or false") && json.get<bool>();
    }

    // A number too large for the member becomes its largest, which range checks then refuse.
    template <std::signed_integral Integer>
    void read(const Json& json, Integer& value) {
        using Range = std::numeric_limits<Integer>;
        if (json.is_number_unsigned()) {
            value = static_cast<Integer>(std::min<std::uint64_t>(json.get<std::uint64_t>(), Range::max()));
        } else if (is_tolerant() && json.is_number_float()) {
            constexpr double largest = std::numeric_limits<int>::max();
            value = static_cast<Integer>(std::clamp(json.get<double>(), -largest, largest));
        } else if (expect(json.is_number_integer(), "an integer")) {
            value = static_cast<Integer>(std::max<std::int64_t>(json.get<std::int64_t>(), Range::min()));
        }
    }

    void read(const Json& json, double& value) {
        value = expect(json.is_number(), "a number") ? json.get<double>() : 0;
    }

    void read(const Json& json, std::string& value) {
        if (expect(json.is_string(), "a string")) {
            const auto& text = json.get_ref<const std::string&>();
            value = is_tolerant() ? printable(text) : text;
        }
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    void read(const Json& json, Enum& value) {
        std::string name;
        read_or_keep(json, name);
        auto named = enum_named<Enum>(name);
        if constexpr (requires { Enum::unknown; }) {
            named = is_tolerant() ? named.value_or(Enum::unknown) : named;
        }
        if (named) {
            value = *named;
        } else {
            fail("must be " + listed_names<Enum>());
        }
    }

    void read(const Json& json, Position& cell) {
        std::array<int, 2> pair{};
        read(json, pair);
        cell = {pair[0], pair[1]};
    }

    template <class Value>
    void read(const Json& json, std::optional<Value>& value) {
        json.is_null() ? value.reset() : read(json, value.emplace());
    }

    template <class Value>
    void read(const Json& json, std::vector<Value>& values) {
        if (expect(json.is_array(), "an array")) {
            ++lists_entered_;
            for (const Json& element : json) {
                if (!read_or_keep(element, values.emplace_back())) {
                    values.pop_back();
                }
            }
            --lists_entered_;
        }
    }

    template <class Value>
    void read(const Json& json, std::array<Value, 2>& values) {
        if (expect(json.is_array() && json.size() == 2, "a pair")) {
            read(json[0], values[0]);
            read(json[1], values[1]);
        }
    }

    template <class Struct>
        requires std::is_class_v<Struct>
    void read(const Json& json, Struct& value) {
        if (expect(json.is_object(), "an object")) {
            const Json* outer = std::exchange(object_, &json);
            visit_fields(value, *this);
            object_ = outer;
        }
    }

    Reading reading_;
    const Json* object_ = nullptr;
    int lists_entered_ = 0;
    const char* field_ = "";
    MaybeError error_;
};

}  // namespace ttt::wire
