#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace ttt::client {

// What the compilers made, so that a ladder needn't build every bot again when one changes. Threads may share
// it.
class BuildCache {
public:
    // `key` must stand for all that the build reads.
    std::optional<std::string> find(const std::string& key);

    // Does nothing if the cache is full.
    void keep(const std::string& key, const std::string& archive);

    // Drops the builds that were neither found nor kept since the last call.
    void drop_unused();

private:
    struct Build {
        std::string archive;
        bool was_used = true;
    };

    std::mutex mutex_;
    std::map<std::string, Build> builds_;
};

}  // namespace ttt::client
