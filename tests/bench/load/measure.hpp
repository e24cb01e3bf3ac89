#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "common/time.hpp"

namespace ttt::load {

using Report = nlohmann::ordered_json;

// To two decimal places.
double rounded(double value);
double milliseconds_in(Duration duration);

// The count, median, 99th percentile and maximum. Throws if there is nothing to summarise.
Report summary_of(std::vector<Duration> waits);

// The time that the folder's disk takes to write one page and sync it.
Report disk_sync_times(const std::filesystem::path& folder);

// A line on standard error, at most once a second.
void show_progress(std::string_view what, std::int64_t done, std::int64_t total);

}  // namespace ttt::load
