#include <cmath>
#include <unordered_map>

#include "common/token.hpp"
#include "protocol/all.hpp"
#include "protocol/codec.hpp"
#include "protocol/json_reader.hpp"

namespace ttt {
namespace {

using wire::Json;

bool is_deeper_than(const Json& json, int levels) {
    const auto is_too_deep = [&](const Json& child) { return is_deeper_than(child, levels - 1); };
    return json.is_structured() && (levels == 0 || std::any_of(json.begin(), json.end(), is_too_deep));
}

bool is_valid_id(const Json& id) {
    return id.is_number_integer() ||
           (id.is_string() && id.get_ref<const std::string&>().size() <= max_id_bytes);
}

// The id of a line that stops being JSON part-way, if it came before that point.
RequestId salvage_id(std::string_view line) {
    RequestId id;
    bool is_next = false;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (is_next && event == Json::parse_event_t::value && is_valid_id(parsed)) {
            id = parsed.dump();
        }
        is_next = depth == 1 && event == Json::parse_event_t::key && parsed == "id";
        return true;
    };
    std::ignore = Json::parse(line, watch, false);
    return id;
}

template <class Type>
Expected<Request> read_request_as(const Json& json) {
    Type request;
    const MaybeError error = wire::JsonReader::fill(request, json, wire::Reading::strict);
    return error ? *error : validated(std::move(request));
}

Expected<Request> read_request(const Json& json) {
    if (is_deeper_than(json, max_request_depth)) {
        return Error{"A request can't be nested more than 8 deep."};
    }
    const auto type = json.find("type");
    if (type == json.end() || !type->is_string()) {
        return Error{"A request needs a string as its 'type'."};
    }
    static const auto readers = [] {
        std::unordered_map<std::string_view, Expected<Request> (*)(const Json&)> all;
        for_each_request_type([&]<class Type>(const Type&) { all[Type::kind.type] = read_request_as<Type>; });
        return all;
    }();
    const auto reader = readers.find(type->get_ref<const std::string&>());
    return reader != readers.end() ? reader->second(json) : Error("The type is not a known one.");
}

DecodedRequest read_any_request(std::string_view line) {
    const Json json = wire::parse_line(line);
    if (!json.is_object()) {
        return {salvage_id(line), Error{"A request is one JSON object on one line, in UTF-8."}};
    }
    const auto id = json.find("id");
    if (id == json.end() || id->is_null()) {
        return {{}, read_request(json)};
    }
    if (!is_valid_id(*id)) {
        return {{}, Error{"An id is an integer, or a string of up to 64 bytes."}};
    }
    return {id->dump(), read_request(json)};
}

}  // namespace

DecodedRequest decode_request(std::string_view line) {
    auto simple = read_simple_request(line);
    return simple ? std::move(*simple) : read_any_request(line);
}

}  // namespace ttt
