#pragma once

#include <string>
#include <unordered_map>

#include "common/allowance.hpp"
#include "server/core/context.hpp"
#include "server/core/deadlines.hpp"

namespace ttt {

inline constexpr Rate new_name_rate{600, std::chrono::seconds(6)};
inline constexpr Rate wrong_guess_rate{30, std::chrono::seconds(2)};

// An allowance for each address. Only addresses that have spent something lately take memory.
class Throttle {
public:
    static constexpr std::size_t max_addresses = 100'000;

    Throttle(const Context& context, Rate rate) : context_(context), rate_(rate) {}

    // Zero if the address may spend one now.
    Duration wait(const std::string& address) const;
    bool try_spend(const std::string& address);
    void refund(const std::string& address);

private:
    const Context& context_;
    Rate rate_;
    std::unordered_map<std::string, Allowance> allowances_;
    Deadlines<std::string> refills_;
};

}  // namespace ttt
