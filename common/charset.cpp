#include "common/charset.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include <iconv.h>

#include <uchardet.h>

#include "common/text.hpp"

namespace ttt {
namespace {

std::string detected_charset(std::string_view bytes) {
    constexpr std::size_t sample_bytes = 16'384;
    const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80 && byte != '\x1b'; };
    bytes.remove_prefix(std::ranges::find_if_not(bytes, is_ascii) - bytes.begin());
    const std::string_view sample =
        bytes.substr(0, std::min(bytes.find_first_of(" \n;", sample_bytes), 2 * sample_bytes));

    // uchardet wants more letters than a name has before it will judge, so it is shown them four times.
    // With more, one pair of bytes would do, and O’Brien would be Japanese.
    std::string repeated;
    for (int count = 0; count < 4; ++count) {
        repeated.append(sample).append(" ");
    }
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), repeated.data(), repeated.size());
    uchardet_data_end(detector.get());
    const std::string name = ascii_upper(uchardet_get_charset(detector.get()));

    // A few accents don't tell one Latin charset from another, nor from Hebrew or Thai, so only these
    // charsets are believed.
    constexpr std::array reliable{"UTF-8",   "UTF-16", "UTF-32", "SHIFT_JIS",    "EUC-JP", "ISO-2022-JP",
                                  "GB18030", "BIG5",   "UHC",    "WINDOWS-1251", "KOI8-R"};
    return std::ranges::count(reliable, name) > 0 ? name : "WINDOWS-1252";
}

// Programs name a standard and write Windows's superset of it. iconv's own Shift_JIS even lacks the
// backslash.
std::string iconv_name(const std::string& charset) {
    constexpr std::array supersets{std::pair{"ISO-8859-1", "CP1252"}, std::pair{"ISO8859-1", "CP1252"},
                                   std::pair{"LATIN1", "CP1252"},     std::pair{"LATIN-1", "CP1252"},
                                   std::pair{"SHIFT_JIS", "CP932"},   std::pair{"SHIFT-JIS", "CP932"},
                                   std::pair{"SHIFTJIS", "CP932"},    std::pair{"SJIS", "CP932"},
                                   std::pair{"MS_KANJI", "CP932"},    std::pair{"GB2312", "GB18030"},
                                   std::pair{"GB-2312", "GB18030"},   std::pair{"GBK", "GB18030"},
                                   std::pair{"EUC-KR", "CP949"},      std::pair{"KS_C_5601-1987", "CP949"},
                                   std::pair{"US-ASCII", "CP1252"}};
    for (const auto& [standard, superset] : supersets) {
        if (charset == standard) {
            return superset;
        }
    }
    return charset;
}

Expected<std::string> converted(std::string bytes, const std::string& charset) {
    iconv_t opened = ::iconv_open("UTF-8", iconv_name(charset).c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
        return Error{"Its charset, " + excerpt(charset) + ", is unknown here. Save it as UTF-8."};
    }
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, ::iconv_close);
    std::string text;
    std::array<char, 4096> buffer{};
    char* from = bytes.data();
    std::size_t unread = bytes.size();
    // With no input, iconv gives up a last letter that it has held back for a possible accent.
    for (bool is_last = false; !is_last;) {
        char* to = buffer.data();
        std::size_t room = buffer.size();
        is_last = unread == 0;
        const bool is_invalid = ::iconv(converter.get(), is_last ? nullptr : &from, &unread, &to, &room) ==
                                    static_cast<std::size_t>(-1) &&
                                errno != E2BIG;
        text.append(buffer.data(), to);
        if (is_invalid && unread > 0) {
            text += "\uFFFD";
            ++from;
            --unread;
        }
    }
    return text;
}

// Files that were joined have a byte-order mark each.
std::string with_plain_lines(std::string_view text) {
    constexpr std::string_view mark = "\uFEFF";
    std::string plain;
    while (!text.empty()) {
        if (text.starts_with(mark)) {
            text.remove_prefix(mark.size());
        } else {
            plain += text.front() == '\r' ? '\n' : text.front();
            text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
        }
    }
    return plain;
}

}  // namespace

Expected<std::string> decode_text(std::string_view bytes, std::string_view charset) {
    // An editor that saves as UTF-8 leaves the name of the old charset in the file. ISO 2022 is ASCII with
    // ESC.
    if (decode_utf8(bytes) && bytes.find('\x1b') == std::string_view::npos) {
        return with_plain_lines(bytes);
    }
    const auto text =
        converted(std::string(bytes), charset.empty() ? detected_charset(bytes) : ascii_upper(charset));
    return text ? with_plain_lines(*text) : text;
}

}  // namespace ttt
