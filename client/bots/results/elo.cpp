#include "client/bots/results/elo.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <valarray>

namespace ttt::client {
namespace {

// Strengths are in log-odds here.
using Vector = std::valarray<double>;
using Matrix = std::vector<Vector>;

double score_variance(double lead) {
    return expected_score(lead) * expected_score(-lead);
}

// The first and second derivatives of the log-likelihood, the latter negated.
struct Slope {
    Vector gradient;
    Matrix information;
};

Slope slope_at(const Vector& strengths, const std::vector<Meeting>& meetings) {
    const std::size_t players = strengths.size();
    Slope slope{Vector(players), Matrix(players, Vector(players))};
    for (std::size_t player = 0; player < players; ++player) {  // each player is given one tie
        slope.gradient[player] = 0.5 - expected_score(strengths[player]);
        slope.information[player][player] = score_variance(strengths[player]);
    }
    for (const auto& [one, other, wins, losses, ties] : meetings) {
        const double lead = strengths[one] - strengths[other];
        const int games = wins + losses + ties;
        const double surprise = wins + (ties / 2.0) - (games * expected_score(lead));
        const double weight = games * score_variance(lead);
        slope.gradient[one] += surprise;
        slope.gradient[other] -= surprise;
        slope.information[one][one] += weight;
        slope.information[other][other] += weight;
        slope.information[one][other] -= weight;
        slope.information[other][one] -= weight;
    }
    return slope;
}

// Uses Gauss-Jordan elimination. A positive definite matrix needs no pivoting.
Matrix inverse_of(Matrix matrix) {
    for (std::size_t pivot = 0; pivot < matrix.size(); ++pivot) {
        const double divisor = std::exchange(matrix[pivot][pivot], 1);
        matrix[pivot] /= divisor;
        for (std::size_t row = 0; row < matrix.size(); ++row) {
            if (row != pivot) {
                const double factor = std::exchange(matrix[row][pivot], 0);
                matrix[row] -= factor * matrix[pivot];
            }
        }
    }
    return matrix;
}

Vector times(const Matrix& matrix, const Vector& vector) {
    Vector product(vector.size());
    for (std::size_t row = 0; row < matrix.size(); ++row) {
        product[row] = (matrix[row] * vector).sum();
    }
    return product;
}

// Uses Newton's method, with steps short enough not to overshoot.
Vector most_likely_strengths(int players, const std::vector<Meeting>& meetings) {
    constexpr int max_steps = 200;
    Vector strengths(0.0, players);
    for (int steps = 0; steps < max_steps; ++steps) {
        const Slope slope = slope_at(strengths, meetings);
        const Vector step = times(inverse_of(slope.information), slope.gradient);
        const double length = std::abs(step).max();
        strengths += step / std::max(length, 1.0);
        if (length < 1e-9) {
            break;
        }
    }
    return strengths;
}

// The variance of an estimate that each player's score moves by their `influence`. A tie varies less than a
// decided game, though a few ties don't prove that the next game would be tied.
double variance_of(const Vector& influence, const Vector& strengths, const std::vector<Meeting>& meetings) {
    double variance = 0;
    for (std::size_t player = 0; player < strengths.size(); ++player) {
        variance += std::pow(influence[player], 2) * score_variance(strengths[player]);
    }
    for (const auto& [one, other, wins, losses, ties] : meetings) {
        const int games = wins + losses + ties;
        const double of_a_game =
            score_variance(strengths[one] - strengths[other]) - (ties / (games + 1.0) / 4);
        variance += std::pow(influence[one] - influence[other], 2) * games * std::max(of_a_game, 0.0);
    }
    return variance;
}

}  // namespace

std::vector<Elo> fit_elo(int players, const std::vector<Meeting>& meetings) {
    const Vector strengths = most_likely_strengths(players, meetings);
    const Matrix inverse = inverse_of(slope_at(strengths, meetings).information);
    const Vector influence_on_average = times(inverse, Vector(1.0 / players, players));
    std::vector<Elo> ratings(players);
    for (int player = 0; player < players; ++player) {
        const double variance = variance_of(inverse[player] - influence_on_average, strengths, meetings);
        ratings[player] = {
            average_elo + (elo_for_each_unit * (strengths[player] - (strengths.sum() / players))),
            deviations_for_95 * elo_for_each_unit * std::sqrt(variance)};
    }
    return ratings;
}

}  // namespace ttt::client
