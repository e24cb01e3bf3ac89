#include <algorithm>
#include <map>
#include <span>

#include <yaml.h>

#include <fmt/core.h>
#include <openssl/evp.h>

#include "client/bots/exports/platforms.hpp"
#include "common/system/start_of_file.hpp"

namespace ttt::client {
namespace {

// Ruby writes a string in base64 if it doesn't know the string's encoding.
std::string from_base64(std::string digits) {
    std::erase(digits, '\n');
    std::string bytes(digits.size(), '\0');
    ::EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                      reinterpret_cast<const unsigned char*>(digits.data()), static_cast<int>(digits.size()));
    return bytes.substr(0, bytes.find('\0'));
}

// A null node stands for anything that is missing, and has no text, items or fields.
class YamlFile {
public:
    using Node = const yaml_node_t*;

    explicit YamlFile(const std::filesystem::path& file) {
        constexpr std::size_t max_mib = 128;
        const std::string bytes = start_of_file(file, (max_mib << 20) + 1);
        if (bytes.size() > max_mib << 20) {
            throw std::runtime_error(
                fmt::format("{} goes past the bound of {} MiB", file.filename().string(), max_mib));
        }
        yaml_parser_t parser;
        yaml_parser_initialize(&parser);
        yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(bytes.data()),
                                     bytes.size());
        const bool is_loaded = yaml_parser_load(&parser, &document_) != 0;
        const std::string error = parser.problem != nullptr ? parser.problem : "out of memory";
        yaml_parser_delete(&parser);
        if (!is_loaded) {
            throw std::runtime_error(fmt::format("{} is damaged ({})", file.filename().string(), error));
        }
    }
    YamlFile(const YamlFile&) = delete;
    YamlFile& operator=(const YamlFile&) = delete;
    ~YamlFile() { yaml_document_delete(&document_); }

    Node root() { return yaml_document_get_root_node(&document_); }

    static std::string text(Node node) {
        if (node == nullptr || node->type != YAML_SCALAR_NODE) {
            return {};
        }
        const std::string written(reinterpret_cast<const char*>(node->data.scalar.value),
                                  node->data.scalar.length);
        return std::string_view(reinterpret_cast<const char*>(node->tag)).ends_with("binary")
                   ? from_base64(written)
                   : written;
    }

    std::vector<Node> items(Node node) {
        std::vector<Node> nodes;
        if (node != nullptr && node->type == YAML_SEQUENCE_NODE) {
            for (const int item : std::span(node->data.sequence.items.start, node->data.sequence.items.top)) {
                nodes.push_back(yaml_document_get_node(&document_, item));
            }
        }
        return nodes;
    }

    std::map<std::string, Node> fields(Node node) {
        std::map<std::string, Node> nodes;
        if (node != nullptr && node->type == YAML_MAPPING_NODE) {
            for (const auto [key, value] :
                 std::span(node->data.mapping.pairs.start, node->data.mapping.pairs.top)) {
                nodes[text(yaml_document_get_node(&document_, key))] =
                    yaml_document_get_node(&document_, value);
            }
        }
        return nodes;
    }

private:
    yaml_document_t document_{};
};

// The SID is optional, and two students of one name must be told apart.
ListedStudent gradescope_student(std::map<std::string, YamlFile::Node> fields, const std::string& key) {
    const std::string name = YamlFile::text(fields[":name"]);
    const std::string sid = YamlFile::text(fields[":sid"]);
    const std::string id = sid.empty() ? YamlFile::text(fields[":email"]) : sid;
    return {name.empty() && id.empty() ? key : name, id};
}

}  // namespace

// The metadata's keys are the submissions' folders or PDFs. It has no deadline, so nobody is marked late.
std::optional<ClassList> list_gradescope(const std::vector<ExportEntry>& entries) {
    const auto metadata = std::ranges::find(entries, "submission_metadata.yml", &ExportEntry::name);
    if (metadata == entries.end() || metadata->is_folder) {
        return std::nullopt;
    }
    YamlFile yaml(metadata->path);
    auto submissions = yaml.fields(yaml.root());
    ClassList list;
    std::map<std::string, std::vector<SubmittedFile>> files;
    for (const ExportEntry& entry : entries) {
        if (submissions.contains(entry.name) || (entry.is_folder && entry.name.starts_with("submission_"))) {
            submissions.try_emplace(entry.name);
            files[entry.name].push_back({entry.path, entry.is_folder ? "" : entry.name});
        } else if (entry.path != metadata->path) {
            list.strays.push_back(entry);
        }
    }
    for (const auto& [key, submission] : submissions) {
        const auto submitters = yaml.items(yaml.fields(submission)[":submitters"]);
        if (submitters.empty() && files.contains(key)) {
            list.students.push_back({key, "", files[key], {"the export names no submitter"}});
        }
        for (const YamlFile::Node submitter : submitters) {
            ListedStudent student = gradescope_student(yaml.fields(submitter), key);
            student.files = files[key];
            if (submitters.size() > 1) {
                student.notes.push_back(fmt::format("in a group of {}", submitters.size()));
            }
            list.students.push_back(std::move(student));
        }
    }
    return list.students.empty() ? std::nullopt : std::optional(list);
}

}  // namespace ttt::client
