#pragma once

#include <cstdint>
#include <iterator>

#include "protocol/all.hpp"

namespace ttt::server {

void for_each_in_page(const auto& items, const request::Page& page, auto visit) {
    auto item = std::ranges::next(items.begin(), page.offset, items.end());
    for (int count = 0; count < page.limit && item != items.end(); ++count, ++item) {
        visit(*item);
    }
}

}  // namespace ttt::server
