#include "client/shared/identity/keyring.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

struct Saved {
    TemporaryFolder folder;
    Keyring keyring{folder.path()};
    Name ada = *parse_name("Ada");
    Identity identity{"../server", ada, "7kqm2xw9d4fahh3nb8rt", {"example.org:7733"}};

    Saved() { keyring.save(identity); }
    fs::path file() const { return fs::directory_iterator(folder.path() / "identities")->path(); }
};

}  // namespace

TEST_CASE_METHOD(Saved, "an identity is private, and found by its server and name") {
    CHECK(fs::status(file()).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(keyring.find("../server", ada) == identity);
    CHECK(keyring.find("../server", *parse_name("ADA")).value().token == identity.token);
    CHECK_FALSE(keyring.find("another", ada));
}

TEST_CASE_METHOD(Saved, "a damaged or newer file is refused by name, and left as it is") {
    const std::string content =
        GENERATE("", "{", "[]", R"({"version":1})", R"({"version":3,"token":"t","addresses":[]})");
    std::ofstream(file()) << content;
    CHECK(contains(failure_of([&] { keyring.find("../server", ada); }), file().string()));
    CHECK(content_of(file()) == content);
}

TEST_CASE_METHOD(Saved, "a name is locked for as long as its lock is held") {
    auto lock = keyring.lock("server", ada);
    CHECK(lock);
    CHECK_FALSE(keyring.lock("server", *parse_name("ada")));
    lock.reset();
    CHECK(keyring.lock("server", ada));
}

TEST_CASE_METHOD(Saved, "a second window's name doesn't displace the usual one, but switching does") {
    const Name bo = *parse_name("Bo");
    keyring.remember(ada, false);
    keyring.remember(bo, false);
    CHECK(keyring.names() == std::vector{ada, bo});
    keyring.remember(bo, true);
    CHECK(keyring.names() == std::vector{bo, ada});
}

TEST_CASE("the identities of format 1 open") {
    const Keyring keyring("released/client-1");
    const Name zoe = *parse_name("Zoë");
    CHECK(keyring.names() == std::vector{zoe});
    CHECK(keyring.find("a-server", zoe) ==
          Identity{"a-server", zoe, "7kqm2xw9d4fahh3nb8rt", {"example.org:7733"}, "k7qm2xw9d4fa"});
}

TEST_CASE("the identities of format 2 open, by a former name too") {
    const Keyring keyring("released/client-2");
    const Identity zoe{"a-server",
                       *parse_name("Zoë"),
                       "7kqm2xw9d4fahh3nb8rt",
                       {"example.org:7733"},
                       "k7qm2xw9d4fa",
                       "SHA256:47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU",
                       {"ada"},
                       true};
    CHECK(keyring.find("a-server", zoe.name) == zoe);
    CHECK(keyring.find("a-server", *parse_name("Ada")) == zoe);
}

}  // namespace ttt::client
