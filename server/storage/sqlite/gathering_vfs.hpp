#pragma once

namespace ttt::sqlite {

// The name of a VFS that is the default one, except that it gathers a commit's writes to the write-ahead log
// and makes them together, just before the sync. SQLite by itself makes two system calls for every page.
//
// Its connections must set `synchronous = FULL` and `cache_spill = OFF`. Then every run of writes ends in a
// sync, so nothing is held back once a commit returns or another connection can see it.
const char* gathering_vfs();

}  // namespace ttt::sqlite
