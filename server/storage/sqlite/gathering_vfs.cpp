#include "server/storage/sqlite/gathering_vfs.hpp"

#include <array>
#include <cstddef>
#include <cstring>
#include <new>
#include <utility>

#include <sqlite3.h>

namespace ttt::sqlite {
namespace {

// Lives after the default VFS's own state, in the memory that SQLite allots to a file.
struct Gathered {
    const sqlite3_io_methods* real = nullptr;
    sqlite3_io_methods methods{};
    sqlite3_int64 offset = 0;
    int length = 0;
    std::array<char, std::size_t{64} * 1024> bytes;  // SQLite's largest page, and so its largest write
};

sqlite3_vfs& default_vfs() {
    static sqlite3_vfs& vfs = *sqlite3_vfs_find(nullptr);
    return vfs;
}

int place_of_gathered() {
    constexpr int alignment = alignof(Gathered);
    return (default_vfs().szOsFile + alignment - 1) / alignment * alignment;
}

void* room_in(sqlite3_file* file) {
    return reinterpret_cast<char*>(file) + place_of_gathered();
}

Gathered& gathered_in(sqlite3_file* file) {
    return *static_cast<Gathered*>(room_in(file));
}

// The bytes are let go even if this fails: so does the commit, and then they must never be written.
int flush(sqlite3_file* file) {
    Gathered& gathered = gathered_in(file);
    const int length = std::exchange(gathered.length, 0);
    return length == 0 ? SQLITE_OK
                       : gathered.real->xWrite(file, gathered.bytes.data(), length, gathered.offset);
}

int write(sqlite3_file* file, const void* bytes, int length, sqlite3_int64 offset) {
    Gathered& gathered = gathered_in(file);
    if (offset != gathered.offset + gathered.length ||
        gathered.length + length > std::ssize(gathered.bytes)) {
        if (const int status = flush(file); status != SQLITE_OK) {
            return status;
        }
    }
    if (length > std::ssize(gathered.bytes)) {
        return gathered.real->xWrite(file, bytes, length, offset);
    }
    gathered.offset = offset - gathered.length;
    std::memcpy(gathered.bytes.data() + gathered.length, bytes, length);
    gathered.length += length;
    return SQLITE_OK;
}

int read(sqlite3_file* file, void* bytes, int length, sqlite3_int64 offset) {
    const int status = flush(file);
    return status != SQLITE_OK ? status : gathered_in(file).real->xRead(file, bytes, length, offset);
}

int sync(sqlite3_file* file, int flags) {
    const int status = flush(file);
    return status != SQLITE_OK ? status : gathered_in(file).real->xSync(file, flags);
}

int open(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags, int* granted_flags) {
    const int status = default_vfs().xOpen(&default_vfs(), name, file, flags, granted_flags);
    // On a device without this property, SQLite writes padding after the sync.
    if (status == SQLITE_OK && (flags & SQLITE_OPEN_WAL) != 0 &&
        (file->pMethods->xDeviceCharacteristics(file) & SQLITE_IOCAP_POWERSAFE_OVERWRITE) != 0) {
        Gathered& gathered = *new (room_in(file)) Gathered{file->pMethods, *file->pMethods};
        gathered.methods.xWrite = write;
        gathered.methods.xRead = read;
        gathered.methods.xSync = sync;
        file->pMethods = &gathered.methods;
    }
    return status;
}

}  // namespace

const char* gathering_vfs() {
    static const char* const name = [] {
        static sqlite3_vfs vfs = default_vfs();
        vfs.zName = "ttt-gathering";
        vfs.szOsFile = place_of_gathered() + static_cast<int>(sizeof(Gathered));
        vfs.xOpen = open;
        sqlite3_vfs_register(&vfs, 0);
        return vfs.zName;
    }();
    return name;
}

}  // namespace ttt::sqlite
