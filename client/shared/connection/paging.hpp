#pragma once

#include "client/shared/connection/session.hpp"

namespace ttt::client {

// The first page's reply, with the rows of every page from the request's offset on. A list that changes
// meanwhile can have a row twice, or miss one.
template <class Reply, class Row>
Expected<Reply> ask_for_all_pages(ClientSession& session, auto request, std::vector<Row> Reply::* rows) {
    constexpr int max_pages = 10'000;
    std::optional<Reply> all;
    request.page.limit = max_page_size;
    for (int pages = 1;; ++pages, request.page.offset += max_page_size) {
        auto page = session.ask(request);
        if (!page) {
            return page;
        }
        const std::vector<Row>& more = (*page).*rows;
        if (all) {
            ((*all).*rows).insert(((*all).*rows).end(), more.begin(), more.end());
        } else {
            all = *page;
        }
        if (std::ssize(more) != max_page_size || pages == max_pages) {
            return std::move(*all);
        }
    }
}

bool is_complete(const Replay& replay);

// Adds the next rounds of an ended match to those that have been fetched.
MaybeError add_next_page(ClientSession& session, request::Replay request, Replay& replay);

Expected<Replay> ask_for_all_rounds(ClientSession& session, const request::Replay& request);

}  // namespace ttt::client
