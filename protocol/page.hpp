#pragma once

#include <cstdint>

#include "protocol/limits.hpp"

namespace ttt::request {

struct Page {
    int limit = default_page_size;
    std::int64_t offset = 0;
};

}  // namespace ttt::request
