#pragma once

#include "tests/support/memory_store.hpp"

// The promises, as checks that throw.
namespace ttt {

// Every move and result in a state that someone has been told is in the store.
void audit_told_state(const State& state, StoreReader& store);

// The running totals equal a recount of the stored rounds, and every match has ended.
void audit_final_totals(MemoryStore& store);

// Another store that was given the same transactions answers the same.
void audit_twin(MemoryStore& store, StoreReader& twin);

}  // namespace ttt
