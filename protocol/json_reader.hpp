#pragma once

#include <algorithm>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include <nlohmann/json.hpp>

#include "common/expected.hpp"
#include "common/text.hpp"
#include "protocol/fields.hpp"

namespace ttt::wire {

using Json = nlohmann::json;

// A discarded value if the line isn't JSON.
inline Json parse_line(std::string_view line) {
    if (line.find('\0') != std::string_view::npos) {  // the parser would take it for the end
        return Json::value_t::discarded;
    }
    return Json::parse(line, nullptr, false);
}

enum class Strings : std::uint8_t { verbatim, made_printable };

// Fills structs from JSON, strictly: the library's own conversions take 1.5 and true for integers.
class JsonReader {
public:
    // The alternative of `Variant` that the object's `type` names.
    template <class Variant, std::size_t index = 0>
    static Expected<Variant> typed_object(const Json& object, std::string_view type, Strings strings) {
        if constexpr (index == std::variant_size_v<Variant>) {
            return Problem{"The type is not a known one."};
        } else if (std::variant_alternative_t<index, Variant> value; type == value.type) {
            JsonReader reader(strings);
            reader.read(object, value);
            return reader.problem_ ? Expected<Variant>(*reader.problem_) : Variant(std::move(value));
        } else {
            return typed_object<Variant, index + 1>(object, type, strings);
        }
    }

    void operator()(const char* name, auto& member) {
        if (!maybe(name, member)) {
            fail("is missing");
        }
    }

    template <class Value>
    void operator()(const char* name, std::optional<Value>& member) {
        maybe(name, member);
    }

    bool maybe(const char* name, auto& member) {
        field_ = name;
        const auto found = object_->find(name);
        if (found == object_->end() || found->is_null()) {
            return false;
        }
        read(*found, member);
        return true;
    }

private:
    explicit JsonReader(Strings strings) : strings_(strings) {}

    void fail(const std::string& complaint) {
        if (!problem_) {
            problem_ = Problem{"The field '" + std::string(field_) + "' " + complaint + "."};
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
            value = strings_ == Strings::made_printable ? printable(text) : text;
        }
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    void read(const Json& json, Enum& value) {
        std::string name;
        read(json, name);
        if (const auto named = enum_named<Enum>(name)) {
            value = *named;
        } else if (!std::is_same_v<Enum, ErrorCode>) {  // a newer server may have more codes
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
        read(json, value.emplace());
    }

    template <class Value>
    void read(const Json& json, std::vector<Value>& values) {
        if (expect(json.is_array(), "an array")) {
            for (const Json& element : json) {
                read(element, values.emplace_back());
            }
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
            fields(value, *this);
            object_ = outer;
        }
    }

    Strings strings_;
    const Json* object_ = nullptr;
    const char* field_ = "";
    std::optional<Problem> problem_;
};

}  // namespace ttt::wire
