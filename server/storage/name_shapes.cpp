#include "server/storage/name_shapes.hpp"

#include <stdexcept>

#include <unicode/uchar.h>
#include <unicode/uspoof.h>

namespace ttt::server {
namespace {

void check(UErrorCode status) {
    if (U_FAILURE(status) != 0) {
        throw std::runtime_error(std::string("ICU cannot compare names: ") + u_errorName(status));
    }
}

const USpoofChecker* checker() {
    static const icu::LocalUSpoofCheckerPointer opened = [] {
        UErrorCode status = U_ZERO_ERROR;
        icu::LocalUSpoofCheckerPointer made(uspoof_open(&status));
        check(status);
        return made;
    }();
    return opened.getAlias();
}

std::string skeleton_of(const std::string& text) {
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeString skeleton;
    uspoof_getSkeletonUnicodeString(checker(), 0, icu::UnicodeString::fromUTF8(text), skeleton, &status);
    check(status);
    std::string bytes;
    return skeleton.toUTF8String(bytes);
}

// A capital I passes for an l after a small letter. Elsewhere it is left an i, to keep "Ian" from "Lan".
std::string with_plain_capital_i_lowered(std::string text) {
    char previous = ' ';
    for (char& letter : text) {
        const bool follows_small_letter = previous >= 'a' && previous <= 'z';
        previous = letter;
        letter = letter == 'I' && !follows_small_letter ? 'i' : letter;
    }
    return text;
}

}  // namespace

// The prefixes keep the two kinds of shape apart: "Ian" looks like "lan", but not like "Lan".
NameShapes shapes_of(const Name& name) {
    const std::string shown = visible_form(name.text);
    return {"shown " + skeleton_of(shown), "key " + skeleton_of(name.key),
            "key " + skeleton_of(name_key(skeleton_of(with_plain_capital_i_lowered(shown))))};
}

std::string name_shapes_version() {
    UVersionInfo unicode{};
    u_getUnicodeVersion(unicode);
    return "three shapes, Unicode " + std::to_string(unicode[0]) + '.' + std::to_string(unicode[1]);
}

}  // namespace ttt::server
