#include "client/shared/connection/paging.hpp"

namespace ttt::client {
namespace {

// A round that couldn't be read leaves a gap.
int last_round_of(const Replay& replay) {
    return replay.rounds.empty() ? 0 : replay.rounds.back().number;
}

}  // namespace

bool is_complete(const Replay& replay) {
    return !replay.rounds.empty() && last_round_of(replay) >= replay.rounds_played;
}

MaybeError add_next_page(ClientSession& session, request::Replay request, Replay& replay) {
    request.offset = last_round_of(replay);
    const auto page = session.ask(request);
    if (!page) {
        return page.error();
    }
    if (replay.rounds.empty()) {
        replay = {page->about, page->rounds_played};
    }
    if (last_round_of(*page) <= last_round_of(replay) || page->about != replay.about) {
        throw std::runtime_error("the server's replay makes no sense");
    }
    replay.rounds.insert(replay.rounds.end(), page->rounds.begin(), page->rounds.end());
    return std::nullopt;
}

Expected<Replay> ask_for_all_rounds(ClientSession& session, const request::Replay& request) {
    Replay replay;
    while (!is_complete(replay)) {
        if (auto error = add_next_page(session, request, replay)) {
            return std::move(*error);
        }
    }
    return replay;
}

}  // namespace ttt::client
