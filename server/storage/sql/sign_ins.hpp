#pragma once

#include "server/storage/sql/record_writer.hpp"

namespace ttt::server::sql {

// Gives each sign-in its verdict, and stores what follows from it, inside the caller's transaction. The
// results lack their matches.
std::vector<SignInResult> check_sign_ins(RecordWriter& records, const std::vector<SignIn>& sign_ins);

void write(RecordWriter& records, const PasswordSet& change);
void write(RecordWriter& records, const TextRemembered& change);
void write(RecordWriter& records, const InviteChanged& change);
void write(RecordWriter& records, const KeyMade& made);

}  // namespace ttt::server::sql
