#pragma once

#include <cstdint>
#include <vector>

namespace ttt {

// What one search has learned of positions, by their hash, in a table of fixed size. Each thread reuses
// one table for each kind of entry, so only one such search may be under way on it.
template <class Entry>
class Transpositions {
public:
    // Earlier searches' entries count as absent, so a result never depends on what the thread did before.
    Transpositions() : slots_(storage().slots), generation_(++storage().generation) {}

    const Entry* find(std::uint64_t hash) const {
        const Slot& slot = slots_[hash % slot_count];
        return slot.hash == hash && slot.generation == generation_ ? &slot.entry : nullptr;
    }

    void store(std::uint64_t hash, const Entry& entry) {
        slots_[hash % slot_count] = {hash, generation_, entry};
    }

private:
    static constexpr std::size_t slot_count = std::size_t{1} << 17U;

    struct Slot {
        std::uint64_t hash = 0;
        std::uint32_t generation = 0;
        Entry entry;
    };

    struct Storage {
        std::vector<Slot> slots = std::vector<Slot>(slot_count);
        std::uint32_t generation = 0;
    };

    static Storage& storage() {
        thread_local Storage storage;
        return storage;
    }

    std::vector<Slot>& slots_;
    std::uint32_t generation_;
};

}  // namespace ttt
