#include "client/bots/arena/plan.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "client/identity/private_file.hpp"

namespace ttt {
namespace {

namespace fs = std::filesystem;

constexpr int plan_version = 1;
constexpr const char* file_name = "arena.json";

std::optional<std::string> first_difference(const Plan::Terms& before, const Plan::Terms& now) {
    for (const auto& [term, value] : before) {
        const auto found = now.find(term);
        if (found == now.end() || found->second != value) {
            return term + (found == now.end() ? " is missing now" : " has changed since");
        }
    }
    for (const auto& [term, value] : now) {
        if (!before.contains(term)) {
            return term + " is new";
        }
    }
    return std::nullopt;
}

Plan parse_plan(const fs::path& file, const std::string& content) try {
    const auto record = nlohmann::json::parse(content);
    if (record.at("version").get<int>() > plan_version) {
        throw std::runtime_error(file.string() + " was written by a newer version of ttt-client");
    }
    Plan plan;
    record.at("terms").get_to(plan.terms);
    record.at("server").get_to(plan.server);
    record.at("organiser").get_to(plan.organiser);
    record.at("tournament").get_to(plan.tournament);
    record.at("aliases").get_to(plan.aliases);
    return plan;
} catch (const nlohmann::json::exception&) {
    throw std::runtime_error(file.string() + " is damaged. Give --out another folder");
}

}  // namespace

std::optional<Plan> read_plan(const fs::path& folder, const Plan::Terms& terms) {
    const auto content = read_private_file(folder / file_name);
    if (!content) {
        return std::nullopt;
    }
    Plan plan = parse_plan(folder / file_name, *content);
    if (const auto difference = first_difference(plan.terms, terms)) {
        throw std::runtime_error(
            fmt::format("{} holds another arena: {}. Give --out another folder, or remove that one",
                        folder.string(), *difference));
    }
    return plan;
}

void write_plan(const fs::path& folder, const Plan& plan) {
    const nlohmann::json record{{"version", plan_version},       {"terms", plan.terms},
                                {"server", plan.server},         {"organiser", plan.organiser},
                                {"tournament", plan.tournament}, {"aliases", plan.aliases}};
    write_private_file(folder / file_name, record.dump(2) + '\n');
}

}  // namespace ttt
