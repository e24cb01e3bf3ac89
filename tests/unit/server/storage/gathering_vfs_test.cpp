#include <fstream>

#include "server/storage/sqlite/database.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ttt {

using sqlite::Database;

TEST_CASE(
    "a gathered commit of any size is whole in the files when it returns, and a rollback leaves nothing") {
    const int page_size = GENERATE(512, 4096, 65536);
    const TemporaryFolder folder;
    const auto path = folder.path() / "test.db";
    std::ofstream(path).close();
    Database writer(path, Database::Access::read_write, Database::Writes::gathered);
    writer.run_script("PRAGMA page_size = " + std::to_string(page_size) +
                      "; PRAGMA journal_mode = WAL; PRAGMA cache_size = 5; CREATE TABLE blobs (bytes BLOB)");
    Database other(path, Database::Access::read_write);
    std::int64_t total = 0;
    for (const int size : {1, 3000, 65'000, 66'000, 1'000'000, 2}) {
        {
            const sqlite::Scope abandoned(writer, Database::Access::read_write);
            writer.run("INSERT INTO blobs VALUES (randomblob(?))", size);
        }
        other.run("INSERT INTO blobs VALUES (x'00')");
        writer.run("INSERT INTO blobs VALUES (randomblob(?))", size);
        total += 1 + size;

        // A copy has no index of the log, so it is read as after a crash: up to the first bad checksum.
        const TemporaryFolder elsewhere;
        for (const char* name : {"test.db", "test.db-wal"}) {
            std::filesystem::copy_file(folder.path() / name, elsewhere.path() / name);
        }
        Database recovered(elsewhere.path() / "test.db", Database::Access::read_write);
        CHECK(recovered.value<std::int64_t>("SELECT sum(length(bytes)) FROM blobs") == total);
        CHECK(recovered.value<std::string>("PRAGMA integrity_check") == "ok");
    }
}

}  // namespace ttt
