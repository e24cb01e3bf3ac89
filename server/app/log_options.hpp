#pragma once

#include <cstdint>

#include "common/enum_names.hpp"

namespace ttt {

enum class LogLevel : std::uint8_t { info, warning, error };

template <>
inline constexpr auto enum_names<LogLevel> = spelled("info", "warning", "error");

enum class LogFormat : std::uint8_t { text, json };

template <>
inline constexpr auto enum_names<LogFormat> = spelled("text", "json");

struct LogOptions {
    LogLevel level = LogLevel::info;
    LogFormat format = LogFormat::text;
};

}  // namespace ttt
