#pragma once

#include <optional>
#include <span>

#include "common/text.hpp"

namespace ttt {

// The command line of a benchmark that plays games.
struct TrialArguments {
    int games = 0;
    int effort_per_move = 0;
    int first_seed = 0;
};

inline std::optional<TrialArguments> parse_trial_arguments(std::span<char* const> arguments) {
    const auto number = [&](std::size_t index) {
        return arguments.size() == 4 ? parse_integer(arguments[index]).value_or(0) : 0;
    };
    const TrialArguments parsed{number(1), number(2), number(3)};
    return parsed.games < 1 || parsed.effort_per_move < 1 ? std::nullopt : std::optional(parsed);
}

}  // namespace ttt
