#pragma once

#include <string>
#include <utility>
#include <variant>

namespace ttt {

// Why an input was turned down, as a sentence for the person who gave it.
struct Problem {
    std::string message;
};

// A value, or the reason why there is none: the part of C++23's std::expected that we need.
template <class Value, class Failure = Problem>
class [[nodiscard]] Expected {
public:
    Expected(Value value) : content_(std::move(value)) {}
    Expected(Failure failure) : content_(std::move(failure)) {}

    explicit operator bool() const { return content_.index() == 0; }
    const Value& operator*() const { return std::get<Value>(content_); }
    const Value* operator->() const { return &std::get<Value>(content_); }
    const Failure& error() const { return std::get<Failure>(content_); }

private:
    std::variant<Value, Failure> content_;
};

}  // namespace ttt
