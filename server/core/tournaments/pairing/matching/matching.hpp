#pragma once

#include <array>
#include <cstdint>
#include <vector>

// LEMON's weighted matching. That library doesn't compile as C++20, so matching.cpp is built as C++17.
namespace ttt::server {

struct Edge {
    std::array<int, 2> ends;  // nodes, from 0
    std::int64_t weight;
};

using Matching = std::vector<std::array<int, 2>>;

// The heaviest set of edges of which no two share a node.
Matching heaviest_matching(int nodes, const std::vector<Edge>& edges);

// The heaviest matching that leaves no node out. Empty if there is none.
Matching heaviest_perfect_matching(int nodes, const std::vector<Edge>& edges);

}  // namespace ttt::server
