#include "tests/support/released_schema.hpp"

#include <fstream>
#include <map>
#include <stdexcept>
#include <unordered_set>

#include <nlohmann/json.hpp>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "protocol/codec.hpp"
#include "tests/support/require.hpp"

namespace ttt {
namespace {

using Json = nlohmann::json;
using Adapter = valijson::adapters::NlohmannJsonAdapter;

class ReleasedSchema {
public:
    ReleasedSchema() {
        constexpr std::string_view prefix = "message.";
        const Json definitions = Json::parse(std::ifstream(released_schema_path())).at("$defs");
        for (const auto& [name, definition] : definitions.items()) {
            if (name.starts_with(prefix)) {
                Json schema = definition;
                schema["$defs"] = definitions;
                valijson::SchemaParser().populateSchema(Adapter(schema),
                                                        by_type_[name.substr(prefix.size())]);
            }
        }
    }

    void check(const std::string& line) {
        if (passed_.contains(line)) {
            return;
        }
        const Json message = Json::parse(line);
        const auto schema = by_type_.find(message.at("type").get<std::string>());
        if (schema != by_type_.end() && !validator_.validate(schema->second, Adapter(message), nullptr)) {
            throw std::logic_error("a message doesn't fit the released schema: " + line);
        }
        if (passed_.size() == max_remembered) {
            passed_.clear();
        }
        passed_.insert(line);
    }

private:
    static constexpr std::size_t max_remembered = 10'000;

    std::map<std::string, valijson::Schema> by_type_;
    valijson::Validator validator_;
    std::unordered_set<std::string> passed_;  // most messages are repeats, and validating is slow
};

}  // namespace

void require_released_form(const Message& message) {
    static ReleasedSchema schema;
    schema.check(encode(message));
    if (const auto* state = std::get_if<State>(&message)) {  // what the schema can't say
        require(state->turn.has_value() != state->result.has_value(),
                "a state has both turn and result, or neither");
        const auto is_side = [&](const auto& cells) { return std::ssize(cells) == state->settings.size; };
        require(is_side(state->board) && std::ranges::all_of(state->board, is_side), "a board isn't square");
    }
}

}  // namespace ttt
