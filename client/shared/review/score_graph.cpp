#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "client/shared/review/review_pages.hpp"

namespace ttt::client {

std::vector<ScorePoint> thinned(std::span<const ScorePoint> points, std::size_t count) {
    std::vector<ScorePoint> kept(std::min(count, points.size()));
    for (std::size_t index = 0; index < points.size(); ++index) {
        ScorePoint& point = kept[index * kept.size() / points.size()];
        point = {points[index].move, points[index].for_x, point.is_turning || points[index].is_turning};
    }
    return kept;
}

std::vector<std::string> score_graph(std::span<const ScorePoint> points) {
    constexpr std::size_t widest = 64;
    constexpr std::size_t moves_between_numbers = 5;
    constexpr std::array labels{"X wins", "", "even", "", "O wins"};
    if (std::ranges::none_of(points, [](const ScorePoint& point) { return point.for_x.has_value(); })) {
        return {};
    }
    const std::vector<ScorePoint> shown = thinned(points, widest);
    const std::size_t step = 2 * shown.size() <= widest ? 2 : 1;
    std::vector<std::string> lines;
    for (long row = 0; row < std::ssize(labels); ++row) {
        std::string line(step * shown.size(), row == 2 ? '.' : ' ');
        for (std::size_t index = 0; index < shown.size(); ++index) {
            if (const auto& score = shown[index].for_x; score && std::lround((1 - *score) * 4) == row) {
                line[step * index] = shown[index].is_turning ? '!' : '*';
            }
        }
        line.erase(line.find_last_not_of(' ') + 1);
        lines.push_back(fmt::format("{:>6} :{}", labels.at(row), line));
    }
    std::string numbers;
    for (std::size_t index = 0; index < shown.size(); index += moves_between_numbers) {
        numbers.resize(step * index, ' ');
        numbers += std::to_string(shown[index].move);
    }
    lines.push_back("  move  " + numbers);
    return lines;
}

}  // namespace ttt::client
