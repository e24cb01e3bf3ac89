#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>

#include "protocol/all.hpp"
#include "server/storage/sql/database.hpp"

namespace ttt::server::sql {

// How to reach a page of an index. A database steps over every row that it skips, so this starts at the
// nearer end.
struct PageScan {
    bool is_backwards = false;
    std::int64_t limit = 0;
    std::int64_t offset = 0;

    PageScan(const request::Page& page, std::int64_t length) {
        const std::int64_t before = std::min(page.offset, length);
        limit = std::min<std::int64_t>(page.limit, length - before);
        const std::int64_t after = length - before - limit;
        is_backwards = after < before;
        offset = std::min(before, after);
    }
};

// A list's queries, which end in its limit and offset. The two that skip rows find the page in the index
// alone, so that those rows cost no look-ups.
struct PageQueries {
    std::string first;
    std::string forwards;
    std::string backwards;

    const char* along(const PageScan& scan) const {
        if (scan.is_backwards) {
            return backwards.c_str();
        }
        return (scan.offset == 0 ? first : forwards).c_str();
    }
};

// Any damage ends the whole query, so then each row is asked for alone. If broken pages hide them all, the
// damage may be the index's, and the request fails.
template <class Read>
auto read_around_damage(const Database& database, const request::Page& page, Read read) try {
    return read(page);
} catch (const DamagedRecord& first) {
    decltype(read(page)) rows;
    for (int index = 0; index < page.limit; ++index) {
        if (auto row = database.unless_damaged([&] { return read({1, page.offset + index}); })) {
            std::ranges::move(*row, std::back_inserter(rows));
        }
    }
    if (rows.empty() && dynamic_cast<const DamagedPage*>(&first) != nullptr) {
        throw;
    }
    return rows;
}

// Damaged rows are left out. Later rows take their place, and so appear on two pages, since clients take a
// short page for the last.
template <class Read>
auto filled_page(const Database& database, const request::Page& page, std::int64_t length, Read read) {
    constexpr int max_refills = 10;
    auto rows = read_around_damage(database, page, read);
    request::Page part = page;
    for (int refills = 0;
         refills < max_refills && std::ssize(rows) < page.limit && part.offset < length - part.limit;
         ++refills) {
        part = {page.limit - static_cast<int>(rows.size()), part.offset + part.limit};
        if (auto more = database.unless_damaged([&] { return read_around_damage(database, part, read); })) {
            std::ranges::move(*more, std::back_inserter(rows));
        }
    }
    return rows;
}

}  // namespace ttt::server::sql
