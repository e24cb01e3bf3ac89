#pragma once

#include <cstdint>
#include <vector>

namespace ttt {

// What searches have learned of positions, by their hash, in a table of fixed size. Each thread has one
// table for each kind of entry.
template <class Entry, unsigned IndexBits>
class Transpositions {
public:
    // Entries of any other era count as absent.
    explicit Transpositions(std::uint64_t era) : salt_((era + 1) * 0x9E37'79B9'7F4A'7C15) {}

    const Entry* find(std::uint64_t hash) const {
        const Slot& slot = slots_[hash % slot_count];
        return slot.key == (hash ^ salt_) ? &slot.entry : nullptr;
    }

    void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[hash % slot_count]); }

    void store(std::uint64_t hash, const Entry& entry) { slots_[hash % slot_count] = {hash ^ salt_, entry}; }

private:
    static constexpr std::size_t slot_count = std::size_t{1} << IndexBits;

    struct Slot {
        std::uint64_t key = 0;
        Entry entry;
    };

    static Slot* this_threads_slots() {
        thread_local std::vector<Slot> slots(slot_count);
        return slots.data();
    }

    Slot* slots_ = this_threads_slots();
    std::uint64_t salt_;
};

}  // namespace ttt
