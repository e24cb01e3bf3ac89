#include "server/storage/sqlite/sqlite_store.hpp"

#include "server/storage/sqlite/administration.hpp"
#include "server/storage/sqlite/sqlite.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ttt {
namespace {

using Verdict = SignInResult::Verdict;

struct File {
    TemporaryFolder folder;
    std::filesystem::path path = folder.path() / "new" / "server.db";
    std::unique_ptr<Store> store = open_sqlite_store(path);
    MatchSetup setup{
        1, "id", Opponent::computer, {Level::easy}, {*parse_name("Ada"), computer_name(Level::easy)}};

    SignInResult sign_in(const std::string& token) const {
        return store->commit({.sign_ins = {{{}, *parse_name("Ada"), token}}}).at(0);
    }

    void run_sql(const std::string& sql) const {
        sqlite::Database(path, sqlite::Database::Access::read_write).run_script(sql);
    }
};

}  // namespace

TEST_CASE_METHOD(File, "a name is bound to its first token, which is stored only as a hash") {
    CHECK(sign_in("the first token here").verdict == Verdict::registered);
    CHECK(sign_in("the second token here").verdict == Verdict::wrong_token);
    CHECK(sign_in("the first token here").verdict == Verdict::known);
    store.reset();
    CHECK(contains(content_of(path), "Ada"));
    CHECK_FALSE(contains(content_of(path), "first token"));
}

TEST_CASE_METHOD(File, "a reset frees a person's name for the next token alone") {
    sign_in("the first token here");
    CHECK(reset_token(path, "ADA") == "Ada");
    CHECK(sign_in("the second token here").verdict == Verdict::known);
    CHECK(sign_in("the first token here").verdict == Verdict::wrong_token);
    CHECK(contains(failure_of([&] { reset_token(path, "Bo"); }), "no player named Bo"));
}

TEST_CASE_METHOD(File, "a transaction that fails leaves nothing behind") {
    CHECK_THROWS(store->commit({{MatchBegan{setup}, MatchBegan{setup}}}));
    CHECK(store->recover().last_match_key == 0);
}

TEST_CASE_METHOD(File, "the server's id stays, and a local match waits for its player") {
    const std::string id = store->recover().server_id;
    sign_in("the first token here");
    store->commit({{MatchBegan{setup}, RoundChanged{1, 1, {{{0, 0}, {2, 1}}}}}});
    store.reset();
    store = open_sqlite_store(path);
    CHECK(id.size() == 24);
    CHECK(store->recover().server_id == id);
    CHECK(store->recover().remote_matches.empty());
    CHECK(sign_in("the first token here").local_match.value().rounds.at(0).moves ==
          std::vector<Position>{{0, 0}, {2, 1}});
}

TEST_CASE_METHOD(File, "a damaged match is reported, not played") {
    store->commit({{MatchBegan{setup}}});
    run_sql("UPDATE live_matches SET moves = x'ff'");
    CHECK(contains(failure_of([&] { open_sqlite_reader(path)->find_match("id"); }), "damaged"));
}

TEST_CASE_METHOD(File, "a newer version is refused and left untouched, even if only its log says so") {
    store.reset();
    run_sql("PRAGMA user_version = 999");
    const auto files = [&] { return content_of(path) + content_of(path.string() + "-wal"); };
    const std::string before = files();
    CHECK(contains(failure_of([&] { open_sqlite_store(path); }), "newer version"));
    CHECK(files() == before);
}

}  // namespace ttt
