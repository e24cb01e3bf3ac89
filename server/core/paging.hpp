#pragma once

#include <cstdint>
#include <iterator>

#include "protocol/requests.hpp"

namespace ttt {

void for_each_in_page(const auto& items, const request::Page& page, auto visit) {
    if (page.offset >= std::ssize(items)) {
        return;
    }
    auto item = std::next(items.begin(), page.offset);
    for (int count = 0; count < page.limit && item != items.end(); ++count, ++item) {
        visit(*item);
    }
}

}  // namespace ttt
