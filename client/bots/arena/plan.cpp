#include <fmt/core.h>

#include "client/bots/arena/setup.hpp"
#include "client/shared/identity/json_record.hpp"
#include "client/shared/identity/private_file.hpp"

namespace ttt::client {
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

}  // namespace

std::optional<Plan> read_plan(const fs::path& folder, const Plan::Terms& terms) {
    const auto content = read_private_file(folder / file_name);
    if (!content) {
        return std::nullopt;
    }
    Plan plan;
    read_record(folder / file_name, *content, plan_version, "give --out another folder",
                [&](const JsonRecord& record) {
                    record.at("terms").get_to(plan.terms);
                    record.at("server").get_to(plan.server);
                    record.at("organiser").get_to(plan.organiser);
                    record.at("tournament").get_to(plan.tournament);
                    record.at("aliases").get_to(plan.aliases);
                });
    if (const auto difference = first_difference(plan.terms, terms)) {
        throw std::runtime_error(
            fmt::format("{} holds another arena: {}. Give --out another folder, or remove that one",
                        folder.string(), *difference));
    }
    return plan;
}

void write_plan(const fs::path& folder, const Plan& plan) {
    const JsonRecord fields{{"terms", plan.terms},
                            {"server", plan.server},
                            {"organiser", plan.organiser},
                            {"tournament", plan.tournament},
                            {"aliases", plan.aliases}};
    write_private_file(folder / file_name, record_text(plan_version, fields));
}

}  // namespace ttt::client
