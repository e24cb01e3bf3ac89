#pragma once

#include "server/ai/budget.hpp"
#include "server/core/jobs.hpp"

namespace ttt::server {

// By Argon2id, as "argon2id:PASSES:KIB:SALT:HASH". Where the stored hash is damaged, it gives one that
// differs.
std::string hash_password(const HashJob& job);

// What is studied, and so on which threads.
const Settings& settings_of(const ReviewJob& job);

// One page of an ended match's rounds with each move reviewed, a game's review, or a position's analysis.
Message answer_review(const ReviewJob& job, Effort effort);

}  // namespace ttt::server
