// Prints schema.json, from the same declarations that the codec reads.

#include <iostream>

#include <nlohmann/json.hpp>

#include "protocol/all.hpp"

namespace ttt {
namespace {

using Json = nlohmann::ordered_json;

Json or_null(const Json& schema) {
    return {{"anyOf", {schema, {{"type", "null"}}}}};
}

Json reference_to(const std::string& name) {
    return {{"$ref", "#/$defs/" + name}};
}

// A request may give null for any optional field. In a message, such a field is left out instead.
class ObjectSchema {
public:
    explicit ObjectSchema(bool is_request) : is_request_(is_request) {}

    Json of(auto value, Json schema = {{"type", "object"}, {"required", Json::array()}}) {
        schema_ = std::move(schema);
        visit_fields(value, *this);
        return schema_;
    }

    template <class Value>
    void operator()(const char* name, const Value& member, const auto&... limit) {
        add(name, schema_of(member, limit...), !is_request_ || !is_optional<Value>);
    }

    template <class Value>
    void maybe(const char* name, const Value& member, const auto&... limit) {
        if constexpr (is_optional<Value>) {
            only_if(true, name, typename Value::value_type(), limit...);
        } else {
            is_request_ ? only_if(true, name, member, limit...) : (*this)(name, member, limit...);
        }
    }

    template <class Value>
    void only_if(bool /*condition*/, const char* name, const Value& member, const auto&... limit) {
        const Json schema = schema_of(member, limit...);
        add(name, is_request_ && !is_optional<Value> ? or_null(schema) : schema, false);
    }

private:
    template <class Value>
    static constexpr bool is_optional = requires(Value value) { value.has_value(); };

    void add(const char* name, Json schema, bool is_required) {
        schema_["properties"][name] = std::move(schema);
        if (is_required) {
            schema_["required"].push_back(name);
        }
    }

    template <class Value>
    Json schema_of(const Value& value, const auto&... limit) const {
        if constexpr (is_optional<Value>) {
            return or_null(schema_of(typename Value::value_type(), limit...));
        } else if constexpr (std::is_same_v<Value, bool>) {
            return {{"type", "boolean"}};
        } else if constexpr (std::is_same_v<Value, ErrorCode>) {
            return {{"type", "string"}, {"examples", enum_names<Value>}};
        } else if constexpr (std::is_enum_v<Value>) {
            return {{"enum", enum_names<Value>}};
        } else if constexpr (std::is_arithmetic_v<Value>) {
            return limited({{"type", std::is_integral_v<Value> ? "integer" : "number"}}, limit...);
        } else if constexpr (std::is_same_v<Value, std::string>) {
            return limited({{"type", "string"}}, limit...);
        } else if constexpr (std::is_same_v<Value, Position>) {
            return reference_to("cell");
        } else if constexpr (requires { value.begin(); }) {
            Json schema{{"type", "array"}, {"items", schema_of(typename Value::value_type(), limit...)}};
            if (!value.empty()) {  // a std::array
                schema["minItems"] = schema["maxItems"] = value.size();
            }
            return schema;
        } else {
            return ObjectSchema(is_request_).of(value);
        }
    }

    static Json limited(Json schema) { return schema; }

    static Json limited(Json schema, const Range& range) {
        schema["minimum"] = range.lowest;
        if (range.highest != Range().highest) {
            schema["maximum"] = range.highest;
        }
        return schema;
    }

    static Json limited(Json schema, const Line& line) {
        schema.update({{"minLength", 1}, {"maxLength", line.max_code_points}});
        return schema;
    }

    static Json limited(Json schema, const Pattern& pattern) {
        schema["pattern"] = pattern.expression;
        return schema;
    }

    bool is_request_;
    Json schema_;
};

Json definitions() {
    Json all{{"request", {{"description", "What a client sends."}}},
             {"message", {{"description", "What the server sends."}}},
             {"cell",
              {{"type", "array"},
               {"items", {{"type", "integer"}, {"minimum", 0}, {"maximum", Board::max_size - 1}}},
               {"minItems", 2},
               {"maxItems", 2}}},
             {"id", {{"anyOf", {{{"type", "integer"}}, {{"type", "string"}, {"maxLength", max_id_bytes}}}}}}};
    const auto add = [&](const std::string& side, std::string_view type, const auto& value) {
        const bool is_request = side == "request";
        const Json id = is_request ? or_null(reference_to("id")) : reference_to("id");
        const std::string name = side + '.' + std::string(type);
        all[side]["oneOf"].push_back(reference_to(name));
        all[name] = ObjectSchema(is_request)
                        .of(value, {{"type", "object"},
                                    {"required", {"type"}},
                                    {"properties", {{"type", {{"const", type}}}, {"id", id}}}});
    };
    for_each_request_type([&](const auto& request) { add("request", request.kind.type, request); });
    for_each_message_type([&](const auto& message) { add("message", message.type, message); });
    return all;
}

}  // namespace
}  // namespace ttt

// Each definition is printed on one line, so that a diff shows which ones changed.
int main() try {
    std::cout << R"({
  "$schema": "https://json-schema.org/draft/2020-12/schema",
  "title": "The ttt protocol, version 1",
  "description": "One line, in either direction. README.md gives the meanings, and the rules that span fields. Later releases may add fields and types.",
  "anyOf": [{"$ref": "#/$defs/request"}, {"$ref": "#/$defs/message"}],
  "$defs": {)";
    const ttt::Json definitions = ttt::definitions();
    for (const char* gap = "\n"; const auto& [name, definition] : definitions.items()) {
        std::cout << std::exchange(gap, ",\n") << "    \"" << name << "\": " << definition;
    }
    std::cout << "\n  }\n}\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
