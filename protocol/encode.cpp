#include <array>
#include <charconv>

#include "protocol/codec.hpp"
#include "protocol/fields.hpp"

namespace ttt {
namespace {

// Writes JSON straight to text: a state goes out after every move, and a tree of it costs several
// times as much.
class JsonWriter {
public:
    template <class Struct>
    static std::string typed_object(const Struct& object) {
        JsonWriter writer;
        writer.text_ += '{';
        writer("type", Struct::type);
        wire::fields(object, writer);
        writer.text_ += '}';
        return std::move(writer.text_);
    }

    void operator()(std::string_view name, const auto& value) {
        text_ += text_.back() == '{' ? "\"" : ",\"";
        text_ += name;
        text_ += "\":";
        write(value);
    }

    void maybe(std::string_view name, const auto& value) { (*this)(name, value); }

    template <class Value>
    void maybe(std::string_view name, const std::optional<Value>& value) {
        if (value) {
            (*this)(name, *value);
        }
    }

private:
    template <class Value>
    void write(const Value& value) {
        if constexpr (std::is_same_v<Value, bool>) {
            text_ += value ? "true" : "false";
        } else if constexpr (std::is_arithmetic_v<Value>) {
            std::array<char, 32> digits{};
            text_.append(digits.data(),
                         std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
        } else if constexpr (std::is_enum_v<Value>) {
            write_string(name_of(value));
        } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
            write_string(value);
        } else if constexpr (requires { value.begin(); }) {
            write_array(value);
        } else {
            text_ += '{';
            wire::fields(value, *this);
            text_ += '}';
        }
    }

    template <class Value>
    void write(const std::optional<Value>& value) {
        if (value) {
            write(*value);
        } else {
            text_ += "null";
        }
    }

    void write(Position cell) { write_array(std::array{cell.row, cell.col}); }

    void write_array(const auto& values) {
        text_ += '[';
        for (const auto& value : values) {
            if (text_.back() != '[') {
                text_ += ',';
            }
            write(value);
        }
        text_ += ']';
    }

    void write_string(std::string_view value) {
        constexpr std::string_view hex = "0123456789abcdef";
        text_ += '"';
        for (const char byte : value) {
            if (byte == '"' || byte == '\\') {
                text_ += {'\\', byte};
            } else if (static_cast<unsigned char>(byte) < ' ') {
                text_ += {'\\', 'u', '0', '0', hex[byte / 16], hex[byte % 16]};
            } else {
                text_ += byte;
            }
        }
        text_ += '"';
    }

    std::string text_;
};

constexpr auto to_json = [](const auto& object) { return JsonWriter::typed_object(object); };

}  // namespace

std::string encode(const Request& request) {
    return std::visit(to_json, request);
}

std::string encode(const Message& message) {
    return std::visit(to_json, message);
}

void append_line(std::string& output, std::string_view object, std::string_view id) {
    output += object;
    if (!id.empty()) {
        output.back() = ',';
        output.append("\"id\":").append(id).append("}");
    }
    output += '\n';
}

}  // namespace ttt
