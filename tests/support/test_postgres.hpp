#pragma once

#include <string>

namespace ttt::server {

// Whether TTT_TEST_POSTGRES names a database for the tests, as `tests/e2e/support/postgres.py` has it do.
bool has_test_postgres();

// An empty schema in that database, which is dropped afterwards.
class TestSchema {
public:
    TestSchema();
    TestSchema(const TestSchema&) = delete;
    TestSchema& operator=(const TestSchema&) = delete;
    ~TestSchema();

    const std::string& uri() const { return uri_; }
    void run_script(const std::string& sql) const;

private:
    std::string name_;
    std::string uri_;
};

}  // namespace ttt::server
