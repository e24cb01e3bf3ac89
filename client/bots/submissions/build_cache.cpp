#include "client/bots/submissions/build_cache.hpp"

namespace ttt::client {

std::optional<std::string> BuildCache::find(const std::string& key) {
    const std::lock_guard guard(mutex_);
    const auto found = builds_.find(key);
    if (found == builds_.end()) {
        return std::nullopt;
    }
    found->second.was_used = true;
    return found->second.archive;
}

void BuildCache::keep(const std::string& key, const std::string& archive) {
    constexpr std::size_t most_bytes = std::size_t{256} << 20U;
    const std::lock_guard guard(mutex_);
    std::size_t bytes = archive.size();
    for (const auto& [known, build] : builds_) {
        bytes += build.archive.size();
    }
    if (bytes <= most_bytes) {
        builds_[key] = {archive};
    }
}

void BuildCache::drop_unused() {
    const std::lock_guard guard(mutex_);
    std::erase_if(builds_, [](const auto& entry) { return !entry.second.was_used; });
    for (auto& [key, build] : builds_) {
        build.was_used = false;
    }
}

}  // namespace ttt::client
