#include "client/bots/exports/exports.hpp"

#include <map>

#include <archive.h>
#include <archive_entry.h>
#include <sys/stat.h>

#include "client/bots/exports/copier.hpp"
#include "client/bots/exports/files.hpp"
#include "client/bots/exports/unpack.hpp"
#include "client/bots/submissions/source.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

using Files = std::map<std::string, std::string>;
using Lines = std::vector<std::string>;

struct Member {
    std::string path;
    std::string content;  // or a link's target
    unsigned mode = AE_IFREG | 0644;
};

constexpr unsigned link_mode = AE_IFLNK | 0777;

// Names are written as the bytes that they are, with no flag.
std::string packed(const std::vector<Member>& members, const char* ending = ".zip",
                   const char* options = "") {
    const TemporaryFolder folder;
    const fs::path file = folder.path() / (std::string("packed") + ending);
    archive* writer = archive_write_new();
    REQUIRE(archive_write_set_format_filter_by_ext(writer, file.c_str()) == ARCHIVE_OK);
    REQUIRE(archive_write_set_options(writer, options) == ARCHIVE_OK);
    archive_write_set_passphrase(writer, "secret");
    archive_write_open_filename(writer, file.c_str());
    for (const auto& [path, content, mode] : members) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, path.c_str());
        archive_entry_set_mode(entry, mode);
        archive_entry_set_symlink(entry, mode == link_mode ? content.c_str() : nullptr);
        archive_entry_set_size(entry, mode == link_mode ? 0 : std::ssize(content));
        archive_write_header(writer, entry);
        if (mode != link_mode && !content.empty()) {
            archive_write_data(writer, content.data(), content.size());
        }
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return content_of(file);
}

Files files_in(const fs::path& folder) {
    Files files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_directory()) {
            files[entry.path().lexically_relative(folder)] = content_of(entry);
        }
    }
    return files;
}

std::string mebibytes(std::size_t count) {
    std::string bytes(count << 20, 'x');
    return bytes;
}

std::string nested_folders(int depth) {
    return depth == 0 ? "" : "a/" + nested_folders(depth - 1);
}

struct TournamentRequests {
    TemporaryFolder folder;
    fs::path from = folder.path() / "from";
    fs::path into = folder.path() / "into";
    Lines notices;

    void write(const Files& files) const {
        for (const auto& [name, content] : files) {
            fs::create_directories((from / name).parent_path());
            std::ofstream(from / name, std::ios::binary) << content;
        }
    }

    Files unpack(const std::string& bytes) const {
        write({{"export.zip", bytes}});
        fs::remove_all(into);
        unpack_export(from / "export.zip", into);
        return files_in(into);
    }

    std::string copy() const { return copy_submission(from, into).value_or(Error{}).message; }

    // A line for each student: name|id|notes|files.
    Lines students(const fs::path& subfolder = {}) {
        fs::remove_all(into);
        const auto found = read_export(from / subfolder, into,
                                       [&](const std::string& notice) { notices.push_back(notice); });
        if (!found) {
            return {"no export"};
        }
        Lines lines;
        for (const Student& student : *found) {
            std::string line = student.name + "|" + student.id + "|";
            for (const std::string& note : student.notes) {
                line += note + ";";
            }
            line += student.error ? "problem|" : "|";
            for (const auto& [name, content] : files_in(student.folder)) {
                line.append(name).append("=").append(content).append(";");
            }
            lines.push_back(line);
        }
        return lines;
    }
};

}  // namespace

TEST_CASE_METHOD(TournamentRequests,
                 "each kind of archive is known by its ending, and unpacked with its run bits") {
    const char* ending = GENERATE(".zip", ".7z", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz");
    CAPTURE(ending);
    CHECK(is_archive(std::string("bot") + ending));
    CHECK(unpack(packed({{"a/run", "1", AE_IFREG | 04111}, {"a/.git/config", "2"}, {"b", "3", AE_IFREG}},
                        ending)) == Files{{"a/run", "1"}, {"b", "3"}});
    CHECK(fs::status(into / "a/run").permissions() == fs::perms{0700});
    CHECK(fs::status(into / "b").permissions() == fs::perms{0600});
    CHECK(is_archive("BOT.ZIP"));
    CHECK_FALSE(is_archive("bot.jar"));
}

TEST_CASE_METHOD(TournamentRequests,
                 "an archive's paths stay inside its folder, and a bad one costs no other file") {
    CHECK(unpack(packed({{"../up", "1"},
                         {"/root", "2"},
                         {"C:\\win\\bot.py", "3"},
                         {"ada/bot.py", "4"},
                         {"eve/../ada/bot.py", "5"},
                         {"ada/bot.py/under", "6"},
                         {"max/" + nested_folders(2000) + "x", "7"},
                         {std::string(300, 'n') + ".py", "8"}})) ==
          Files{{"up", "1"},
                {"root", "2"},
                {"win/bot.py", "3"},
                {"ada/bot.py", "4"},
                {"eve/ada/bot.py", "5"},
                {std::string(249, 'n') + ".py", "8"}});
    CHECK(fs::is_directory(into / "max"));
    CHECK_FALSE(fs::exists(folder.path() / "up"));
}

TEST_CASE_METHOD(TournamentRequests,
                 "an archive's links stay inside its folder, and nothing is written through one") {
    write({{"secret", "s"}});
    CHECK(unpack(packed({{"bot.py", "1"},
                         {"good", "bot.py", link_mode},
                         {"absolute", from / "secret", link_mode},
                         {"relative", "../from/secret", link_mode},
                         {"here", ".", link_mode},
                         {"chained", "here/../from/secret", link_mode},
                         {"door", "../from", link_mode},
                         {"door/secret", "2"},
                         {"loop", "loop", link_mode},
                         {"pipe", "", AE_IFIFO | 0644}},
                        GENERATE(".zip", ".tar"))) ==
          Files{{"bot.py", "1"}, {"good", "1"}, {"door/secret", "2"}});
    CHECK(content_of(from / "secret") == "s");
}

TEST_CASE_METHOD(TournamentRequests, "a zip's names come out as UTF-8, flagged or not") {
    CHECK(unpack(packed({{"Zoë/李.py", "1"}})) == Files{{"Zoë/李.py", "1"}});
    std::string flagged = packed({{"Zoë/李.py", "1"}});
    flagged[7] |= 8;
    flagged[flagged.rfind("PK\1\2") + 9] |= 8;
    CHECK(unpack(flagged) == Files{{"Zoë/李.py", "1"}});
    CHECK(unpack(packed({{"Jos\x82 M\x81ller\\bot.py", "1"}})) == Files{{"José Müller/bot.py", "1"}});
    CHECK(unpack(packed({{"\x82\xe2\x82\xdc\x82\xbe\x82\xbd\x82\xeb\x82\xa4/a", "1"},
                         {"\x95\x5c/b", "2"}})) == Files{{"やまだたろう/a", "1"}, {"表/b", "2"}});
}

TEST_CASE_METHOD(TournamentRequests, "an export that is damaged, encrypted or too deep is refused") {
    const auto error = [&](const std::string& bytes) { return failure_of([&] { unpack(bytes); }); };
    std::string zip = packed({{"bot.py", "print"}}, ".zip", "compression=store");
    CHECK(contains(error(zip.substr(0, zip.size() - 30)), "export.zip is damaged"));
    CHECK(contains(error(zip.replace(zip.find("print"), 1, "P")), "export.zip is damaged"));
    CHECK(contains(error(""), "export.zip is damaged"));
    CHECK(
        contains(error(packed({{"bot.py", "1"}}, ".zip", "encryption=zipcrypt")), "export.zip is encrypted"));
    CHECK(contains(error(packed({{nested_folders(65) + "x", ""}})), "bound of 64 folders deep"));
    CHECK(error(packed({{nested_folders(64) + "x", ""}})).empty());
}

TEST_CASE_METHOD(TournamentRequests, "the bounds count what is really unpacked") {
    const auto error = [&](const std::string& bytes) {
        write({{"a.zip", bytes}});
        const TemporaryFolder scratch;
        Quota quota({.mib = 1, .entries = 3, .depth = 9});
        return failure_of([&] { unpack_archive(from / "a.zip", scratch.path(), quota); });
    };
    CHECK(error(packed({{"a/b/c", mebibytes(1)}})).empty());
    CHECK(contains(error(packed({{"a", mebibytes(1)}, {"b", "1"}})), "bound of 1 MiB"));
    CHECK(contains(error(packed({{"a/b/c/d", ""}})), "bound of 3 files"));
    CHECK(contains(error(packed({{".git/a", mebibytes(2)}}, ".tgz")), "bound of 1 MiB"));
    std::string understated = packed({{"a", mebibytes(2)}});
    understated.replace(understated.rfind("PK\1\2") + 24, 4, std::string("\1\0\0\0", 4));
    CHECK(contains(error(understated), "bound of 1 MiB"));
}

TEST_CASE_METHOD(TournamentRequests, "a submission is copied without litter, pipes or links that leave it") {
    write({{"src/bot.py", "1"},
           {"._bot.py", ""},
           {".git/config", ""},
           {"src/__pycache__/a.pyc", ""},
           {"env/pyvenv.cfg", ""},
           {"env/bin/activate", ""},
           {"../from2/bot.py", ""}});
    fs::permissions(from / "src/bot.py", fs::perms{0555});
    fs::create_symlink("src/bot.py", from / "inside");
    fs::create_symlink("../from2/bot.py", from / "outside");
    fs::create_symlink(".git/config", from / "token");
    fs::create_symlink("..", from / "src/up");
    REQUIRE(::mkfifo((from / "pipe").c_str(), 0600) == 0);
    CHECK(copy().empty());
    CHECK(files_in(into) == Files{{"src/bot.py", "1"}, {"inside", "1"}});
    CHECK(fs::symlink_status(into / "inside").permissions() == fs::perms{0700});
}

TEST_CASE_METHOD(TournamentRequests,
                 "an archive is unpacked where it is if alone, and otherwise into a folder") {
    write({{"all.zip", packed({{"bot.py", "1"},
                               {"old.tar.gz", packed({{"bot.py", "2"}}, ".tgz")},
                               {"...zip", packed({{"bot.py", "3"}})}})}});
    CHECK_FALSE(copy_submission(from / "all.zip", into));
    CHECK(files_in(into) == Files{{"bot.py", "1"}, {"old/bot.py", "2"}, {"...zip/bot.py", "3"}});
}

TEST_CASE_METHOD(TournamentRequests, "what can't be copied is named, and the rest is kept") {
    write({{"bot.py", "1"}});
    SECTION("damaged") {
        write({{"a.zip", "no zip"}});
        CHECK(copy().starts_with("a.zip was left out: it is damaged"));
    }
    SECTION("too large") {
        write({{"a.mp4", ""}});
        fs::resize_file(from / "a.mp4", 129 << 20);
        CHECK(copy() == "a.mp4 was left out: it goes past the bound of 128 MiB");
    }
    SECTION("too deep") {
        write({{nested_folders(33) + "x", ""}});
        CHECK(contains(copy(), "bound of 32 folders deep"));
    }
    SECTION("too many archives deep") {
        write(
            {{"a.zip", packed({{"b.zip", packed({{"c.zip", packed({{"d.zip", packed({{"x", ""}})}})}})}})}});
        CHECK(copy() == "d.zip was left out: it goes past the bound of 3 archives deep");
    }
    CHECK(files_in(into) == Files{{"bot.py", "1"}});
}

TEST_CASE_METHOD(TournamentRequests, "past a class's total, ordinary bots still fit until it has doubled") {
    write({{"big.zip", packed({{"a", mebibytes(3)}})}, {"bot.py", "1"}});
    SubmissionCopier copier({.mib = 3, .entries = 100});
    int count = 0;
    const auto copy_next = [&](const std::string& name) {
        return copier.copy({{from / name, name}}, into / std::to_string(++count)).value_or(Error{}).message;
    };
    CHECK(copy_next("big.zip").empty());
    CHECK(contains(copy_next("big.zip"), "the class's files are past the bound of 3 MiB"));
    CHECK(copy_next("bot.py").empty());
    copy_next("big.zip");
    CHECK(contains(copy_next("bot.py"), "the class's files are past the bound of 6 MiB"));
}

TEST_CASE_METHOD(TournamentRequests, "Moodle's export is read, in folders or flat") {
    write({{"Ada Lee_11_assignsubmission_file/bot.zip", packed({{"bot.py", "1"}})},
           {"Ada Lee_12_assignsubmission_file_/bot.py", "2"},
           {"Ada Lee_12_assignsubmission_onlinetext_/onlinetext.html", "3"},
           {"Default group_assignsubmission_file/bot.zip", "no zip"},
           {"Participant_13_assignsubmission_onlinetext_onlinetext.html", "4"},
           {"Team A-Zoe\u0308 O'Neil_14_assignsubmission_file_my_bot-1.py", "5"},
           {".DS_Store", ""},
           {"marks.csv", ""}});
    CHECK(students() == Lines{"Ada Lee|11||bot.py=1;", "Ada Lee|12||bot.py=2;onlinetext.html=3;",
                              "Default group||problem|", "Participant|13||onlinetext.html=4;",
                              "Team A-Zoë O'Neil|14||my_bot-1.py=5;"});
    CHECK(notices == Lines{"Skipped marks.csv, which belongs to no student."});
}

TEST_CASE_METHOD(TournamentRequests, "Canvas's files get their own names back, and the newest version wins") {
    write({{"leeada_101_999_Bot.java", "old"},
           {"leeada_101_1000_Bot-1.java", "new"},
           {"leeada_101_1001_my_helper-2-1.py", "1"},
           {"leeada_LATE_102_1002_bot-0b9f6c1e-52a4-4c1d-9e0a-123456789012.py", "2"},
           {"leeada_LATE_102_1003_2025_10_notes-2025.txt", "3"},
           {"o_neil_late_103_text.html", "4"},
           {"team_1_104_1004_bot-3.tar.gz", packed({{"bot-1.py", "5"}}, ".tgz")},
           {"LATE_anon_aB3x9_1005_bot.py", "6"},
           {"zed_105_1006_..", "7"},
           {"marks.csv", ""}});
    CHECK(students() ==
          Lines{"anon_aB3x9|aB3x9|late;|bot.py=6;",
                "leeada|101|Bot-1.java replaced the older Bot.java;|Bot.java=new;my_helper.py=1;",
                "leeada|102|late;|2025_10_notes-2025.txt=3;bot.py=2;", "o_neil|103|late;|text.html=4;",
                "team_1|104||bot-1.py=5;", "zed|105||zed_105_1006_..=7;"});
    CHECK(notices.size() == 1);
}

TEST_CASE_METHOD(TournamentRequests, "Gradescope's export has a student for each submitter") {
    write({{"submission_metadata.yml", R"(---
submission_1:
  :submitters:
  - :name: "Zo\xEB Ng"
    :sid: '007'
  - :name: Ada Lee
    :sid:
    :email: ada@example.org
  :created_at: 2025-12-02 02:52:07.938335000 Z
  :history:
  - :submitters: []
2.pdf:
  :submitters:
  - :name: Bo
    :sid: 8
"../from":
  :submitters:
  - :name: Eve
)"},
           {"submission_1/bot.py", "1"},
           {"2.pdf", "2"},
           {"submission_3/bot.py", "3"}});
    CHECK(students() == Lines{"Ada Lee|ada@example.org|in a group of 2;|bot.py=1;", "Bo|8||2.pdf=2;",
                              "Eve|||", "Zoë Ng|007|in a group of 2;|bot.py=1;",
                              "submission_3||the export names no submitter;|bot.py=3;"});
    CHECK(notices.empty());
    write({{"submission_metadata.yml", "a: ["}});
    CHECK(contains(failure_of([&] { students(); }), "submission_metadata.yml is damaged"));
}

TEST_CASE_METHOD(TournamentRequests, "GitHub Classroom's clones are named by username, or from the roster") {
    write({{"hw-1-submissions/hw-1-Anna-Lee/bot.py", "1"},
           {"hw-1-submissions/hw-1-anna-smith/bot.py", "2"},
           {"hw-1-submissions/hw-1-red-team/bot.py", "3"}});
    CHECK(students("hw-1-submissions/") == Lines{"Anna-Lee|Anna-Lee||bot.py=1;",
                                                 "anna-smith|anna-smith||bot.py=2;",
                                                 "red-team|red-team||bot.py=3;"});
    write({{"classroom_roster.csv", R"("identifier","github_username","github_id","name","group_name"
"Lee, Anna ""Ann""","anna-lee","1","ann",""
"bo@example.org","bo","2","Bo Ek","Red Team!"
"Cy Smith","smith","3","",""
)"}});
    const Lines named{"Bo Ek|bo@example.org||bot.py=3;", "Cy Smith|smith|no repository;|",
                      "Lee, Anna \"Ann\"|anna-lee||bot.py=1;",
                      "anna-smith|anna-smith|not on the roster;|bot.py=2;"};
    CHECK(students("hw-1-submissions") == named);
    CHECK(students() == named);
    fs::rename(from / "hw-1-submissions", from / "renamed");
    CHECK(students() == named);
    CHECK(notices.empty());
}

TEST_CASE_METHOD(TournamentRequests, "plain folders and loose bots are no export, unless a roster says so") {
    from = folder.path() / "class-submissions";
    write({{"anna-lee/bot.py", "1"}, {"anna-smith/bot.py", "2"}, {"../loose/ada_2025_10_final.py", ""}});
    CHECK(students() == Lines{"no export"});
    CHECK(students("../loose") == Lines{"no export"});
    write({{"classroom_roster.csv",
            "identifier;github_username\r\nAnna Lee;anna-lee\r\nAnna Smith;anna-smith\r\n"}});
    CHECK(students() == Lines{"Anna Lee|anna-lee||bot.py=1;", "Anna Smith|anna-smith||bot.py=2;"});
}

TEST_CASE("every starter is known until it is changed") {
    std::vector<Source> starters = sources_below("../protocol/examples/starters");
    REQUIRE(starters.size() == 5);
    for (Source& starter : starters) {
        CAPTURE(starter.path);
        CHECK(starter.is_starter());
        starter.text += ';';
        CHECK_FALSE(starter.is_starter());
    }
}

}  // namespace ttt::client
