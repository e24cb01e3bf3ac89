// Counts Ultimate's move sequences on the search's bit board, and fails unless they are the known numbers.

#include <iostream>

#include "server/ai/ultimate/bit_board.hpp"

namespace ttt::ultimate {
namespace {

std::int64_t sequences_from(const BitBoard& position, int depth) {
    std::int64_t count = 0;
    position.for_each_move([&](Move move) {
        if (depth == 1) {
            ++count;
            return;
        }
        BitBoard next = position;
        next.play(move);
        count += sequences_from(next, depth - 1);
    });
    return count;
}

}  // namespace
}  // namespace ttt::ultimate

int main() {
    for (int depth = 0;
         const std::int64_t known : {81, 720, 6336, 55'080, 473'256, 4'020'960, 33'782'544, 281'067'408}) {
        const std::int64_t count = ttt::ultimate::sequences_from({}, ++depth);
        std::cout << "depth " << depth << ": " << count << '\n';
        if (count != known) {
            return 1;
        }
    }
    return 0;
}
