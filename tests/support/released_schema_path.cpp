#include "tests/support/released_schema.hpp"

namespace ttt {

const char* released_schema_path() {
    return TTT_RELEASED_SCHEMA;
}

}  // namespace ttt
