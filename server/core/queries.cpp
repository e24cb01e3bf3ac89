#include "server/core/queries.hpp"

namespace ttt {
namespace {

template <class Found>
Answer or_not_found(std::optional<Found> found, const char* what) {
    if (found) {
        return std::move(*found);
    }
    return Error{ErrorCode::not_found, std::string("There is no such ") + what + "."};
}

Answer answer(StoreReader& reader, const request::Show& show) {
    return or_not_found(reader.find_match(show.match), "match");
}

Answer answer(StoreReader& reader, const request::Stats& stats) {
    return or_not_found(reader.stats(stats), "player");
}

}  // namespace

Answer answer_query(StoreReader& reader, const Query& query) {
    return std::visit([&](const auto& typed) { return answer(reader, typed); }, query);
}

}  // namespace ttt
