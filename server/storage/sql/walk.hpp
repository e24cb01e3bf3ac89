#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>

#include "protocol/requests.hpp"

namespace ttt::sql {

// How to reach a page of an index. A database steps over every row that it skips, so this starts at the
// nearer end.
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
};

// Where `read` leaves damaged rows out, later ones take their place, and so appear on two pages. Clients take
// a short page for the last.
template <class Read>
auto filled_page(const request::Page& page, std::int64_t length, Read read) {
    constexpr int max_refills = 10;
    auto rows = read(page);
    request::Page part = page;
    for (int refills = 0;
         refills < max_refills && std::ssize(rows) < page.limit && part.offset < length - part.limit;
         ++refills) {
        part = {page.limit - static_cast<int>(rows.size()), part.offset + part.limit};
        std::ranges::move(read(part), std::back_inserter(rows));
    }
    return rows;
}

}  // namespace ttt::sql
