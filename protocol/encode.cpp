#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_map>

#include "protocol/all.hpp"
#include "protocol/codec.hpp"

namespace ttt {
namespace {

// A string whose appends are inlined: a state is some 150 short pieces, and std::string makes a call for
// each.
class Text {
public:
    [[gnu::always_inline]] void operator+=(std::string_view piece) {
        if (length_ + piece.size() > bytes_.size()) {
            bytes_.resize(2 * (length_ + piece.size()));
        }
        std::char_traits<char>::copy(&bytes_[length_], piece.data(), piece.size());
        length_ += piece.size();
    }

    [[gnu::always_inline]] void operator+=(char byte) { *this += {&byte, 1}; }
    char back() const { return bytes_[length_ - 1]; }

    std::string take() {
        bytes_.resize(length_);
        return std::move(bytes_);
    }

private:
    static constexpr std::size_t usual_length = 512;

    std::string bytes_ = std::string(usual_length, '\0');
    std::size_t length_ = 0;
};

// Writes JSON straight to text: a state goes out after every move, and a tree of it costs several
// times as much.
class JsonWriter {
public:
    template <class Struct>
    static std::string typed_object(const Envelope& envelope) {
        JsonWriter writer;
        writer.text_ += '{';
        writer("type", envelope.type());
        writer.write_fields(envelope.get<Struct>());
        writer.text_ += '}';
        return writer.text_.take();
    }

    [[gnu::always_inline]] void operator()(std::string_view name, const auto& value,
                                           const auto&... /*limit*/) {
        if (text_.back() != '{') {
            text_ += ',';
        }
        text_ += '"';
        text_ += name;
        text_ += "\":";
        write(value);
    }

    void maybe(std::string_view name, const auto& value, const auto&... /*limit*/) { (*this)(name, value); }

    template <class Value>
    void maybe(std::string_view name, const std::optional<Value>& value, const auto&... /*limit*/) {
        if (value) {
            (*this)(name, *value);
        }
    }

    void only_if(bool condition, std::string_view name, const auto& value, const auto&... /*limit*/) {
        if (condition) {
            (*this)(name, value);
        }
    }

private:
    // Readers share each struct's `fields`, so that function isn't const. The writer changes nothing.
    template <class Struct>
    void write_fields(const Struct& object) {
        visit_fields(const_cast<Struct&>(object), *this);
    }

    template <class Value>
    void write(const Value& value) {
        if constexpr (std::is_same_v<Value, bool>) {
            text_ += value ? "true" : "false";
        } else if constexpr (std::is_arithmetic_v<Value>) {
            std::array<char, 32> digits{};
            text_ += {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
        } else if constexpr (std::is_enum_v<Value>) {
            write_string(name_of(value));
        } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
            write_string(value);
        } else if constexpr (requires { value.begin(); }) {
            write_array(value);
        } else {
            text_ += '{';
            write_fields(value);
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
        const auto needs_escape = [](char byte) {
            return byte == '"' || byte == '\\' || static_cast<unsigned char>(byte) < ' ';
        };
        const std::size_t plain = std::ranges::find_if(value, needs_escape) - value.begin();
        text_ += value.substr(0, plain);
        for (const char byte : value.substr(plain)) {
            if (!needs_escape(byte)) {
                text_ += byte;
            } else if (byte >= ' ') {
                text_ += std::string{'\\', byte};
            } else {
                text_ += std::string{'\\', 'u', '0', '0', hex[byte / 16], hex[byte % 16]};
            }
        }
        text_ += '"';
    }

    Text text_;
};

using Encoders = std::unordered_map<std::string_view, std::string (*)(const Envelope&)>;

}  // namespace

std::string encode(const Request& request) {
    static const Encoders encoders = [] {
        Encoders all;
        for_each_request_type(
            [&]<class Type>(const Type&) { all[Type::kind.type] = JsonWriter::typed_object<Type>; });
        return all;
    }();
    return encoders.at(request.type())(request);
}

std::string encode(const Message& message) {
    static const Encoders encoders = [] {
        Encoders all;
        for_each_message_type(
            [&]<class Type>(const Type&) { all[Type::type] = JsonWriter::typed_object<Type>; });
        return all;
    }();
    return encoders.at(message.type())(message);
}

void append_line(std::string& output, std::string_view object, std::string_view id) {
    output.reserve(output.size() + object.size() + id.size() + sizeof(R"(,"id":)"));
    output += object;
    if (!id.empty()) {
        output.back() = ',';
        output.append("\"id\":").append(id).append("}");
    }
    output += '\n';
}

}  // namespace ttt
