#include "server/core/tournaments/pairing/matching/matching.hpp"

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

namespace ttt::server {
namespace {

using Graph = lemon::SmartGraph;
using Weights = Graph::EdgeMap<std::int64_t>;

// `run` returns false if the algorithm has found no matching.
template <class Algorithm, class Run>
Matching matching_by(int nodes, const std::vector<Edge>& edges, Run run) {
    Graph graph;
    graph.reserveEdge(static_cast<int>(edges.size()));
    for (int node = 0; node < nodes; ++node) {
        graph.addNode();
    }
    for (const Edge& edge : edges) {
        graph.addEdge(Graph::nodeFromId(edge.ends[0]), Graph::nodeFromId(edge.ends[1]));
    }
    Weights weights(graph);
    for (std::size_t index = 0; index < edges.size(); ++index) {
        weights[Graph::edgeFromId(static_cast<int>(index))] = edges[index].weight;
    }
    Algorithm algorithm(graph, weights);
    Matching matching;
    if (run(algorithm)) {
        for (int node = 0; node < nodes; ++node) {
            if (const int mate = Graph::id(algorithm.mate(Graph::nodeFromId(node))); mate > node) {
                matching.push_back({node, mate});
            }
        }
    }
    return matching;
}

}  // namespace

Matching heaviest_matching(int nodes, const std::vector<Edge>& edges) {
    return matching_by<lemon::MaxWeightedMatching<Graph, Weights>>(nodes, edges, [](auto& algorithm) {
        algorithm.run();
        return true;
    });
}

Matching heaviest_perfect_matching(int nodes, const std::vector<Edge>& edges) {
    return matching_by<lemon::MaxWeightedPerfectMatching<Graph, Weights>>(
        nodes, edges, [](auto& algorithm) { return algorithm.run(); });
}

}  // namespace ttt::server
