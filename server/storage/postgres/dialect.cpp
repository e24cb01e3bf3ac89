#include <array>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text.hpp"
#include "server/storage/postgres/schema.hpp"

namespace ttt::server::postgres {
namespace {

// From PostgreSQL's catalogue, pg_type.
constexpr unsigned boolean_type = 16;
constexpr unsigned bytea_type = 17;
constexpr unsigned bigint_type = 20;
constexpr unsigned integer_type = 23;
constexpr unsigned double_type = 701;

template <class Number>
Number number_from(std::string_view text, auto... base) {
    Number number{};
    std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return number;
}

// The shortest text that reads back as the same number.
std::string text_of(double number) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

}  // namespace

std::string translated(std::string_view sql, std::string_view mark) {
    std::string result;
    int highest = 0;
    while (!sql.empty()) {
        std::size_t length = 1;
        if (sql.starts_with('?')) {
            length = std::min(sql.find_first_not_of("0123456789", 1), sql.size());
            const int number = length > 1 ? number_from<int>(sql.substr(1)) : highest + 1;
            highest = std::max(highest, number);
            result += mark;
            result += std::to_string(number);
        } else {
            length = sql.starts_with('\'') ? std::min(sql.find('\'', 1), sql.size() - 1) + 1 : 1;
            result += sql.substr(0, length);
        }
        sql.remove_prefix(length);
    }
    return result;
}

std::string translated_for_arrays(std::string_view sql, const sql::Values& sample) {
    std::string arrays;
    std::string names;
    for (std::size_t index = 0; index < sample.size(); ++index) {
        const std::string_view comma = index == 0 ? "" : ", ";
        const bool is_integer = std::holds_alternative<std::int64_t>(sample[index]);
        arrays += fmt::format("{}${}::{}[]", comma, index + 1, is_integer ? "bigint" : "bytea");
        names += fmt::format("{}given{}", comma, index + 1);
    }
    std::string update = translated(sql, "given");
    return update.insert(update.find(" WHERE "), fmt::format(" FROM unnest({}) AS runs({})", arrays, names));
}

std::string array_of(const std::vector<sql::Values>& runs, std::size_t index) {
    std::string array = "{";
    for (const sql::Values& values : runs) {
        if (const auto* blob = std::get_if<sql::Blob>(&values[index])) {
            array += fmt::format(R"(\\x{:02x})", fmt::join(*blob, ""));
        } else {
            array +=
                std::holds_alternative<std::monostate>(values[index]) ? "NULL" : parameter_of(values[index]);
        }
        array += ',';
    }
    array.back() = '}';
    return array;
}

std::string parameter_of(sql::Value value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
        return std::to_string(*whole);
    }
    if (const auto* real = std::get_if<double>(&value)) {
        return text_of(*real);
    }
    if (const auto* blob = std::get_if<sql::Blob>(&value)) {
        return {blob->begin(), blob->end()};
    }
    if (auto* text = std::get_if<std::string>(&value)) {
        return text->find('\0') == std::string::npos && decode_utf8(*text) ? std::move(*text)
                                                                           : printable(*text);
    }
    return {};
}

sql::Value value_from(std::string_view text, unsigned type) {
    switch (type) {
        case boolean_type:
            return std::int64_t{text == "t" ? 1 : 0};
        case bigint_type:
        case integer_type:
            return number_from<std::int64_t>(text);
        case double_type:
            return number_from<double>(text);
        case bytea_type: {  // \x, and two digits for each byte
            sql::Blob blob;
            for (std::size_t at = 2; at + 1 < text.size(); at += 2) {
                blob.push_back(number_from<std::uint8_t>(text.substr(at, 2), 16));
            }
            return blob;
        }
        default:
            return std::string(text);
    }
}

}  // namespace ttt::server::postgres
