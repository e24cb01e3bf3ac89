#pragma once

#include <algorithm>
#include <cstdint>

#include "protocol/requests.hpp"

namespace ttt {

// How to reach a page of an index. SQLite steps over every row that it skips, so this starts at the nearer
// end.
struct Walk {
    bool is_backwards = false;
    std::int64_t limit = 0;
    std::int64_t offset = 0;

    Walk(const request::Page& page, std::int64_t length) {
        const std::int64_t before = std::min(page.offset, length);
        limit = std::min<std::int64_t>(page.limit, length - before);
        const std::int64_t after = length - before - limit;
        is_backwards = after < before;
        offset = std::min(before, after);
    }

    void put_in_order(auto& rows) const {
        if (is_backwards) {
            std::ranges::reverse(rows);
        }
    }
};

}  // namespace ttt
