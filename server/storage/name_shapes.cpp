#include "server/storage/name_shapes.hpp"

#include <stdexcept>

#include <unicode/uchar.h>
#include <unicode/uspoof.h>

namespace ttt {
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

}  // namespace

// Marked so that one kind never meets the other: "Ian" looks like "lan", but not like "Lan".
std::array<std::string, 2> shapes_of(const Name& name) {
    return {"shown " + skeleton_of(visible_form(name.text)), "key " + skeleton_of(name.key)};
}

std::string name_shapes_version() {
    UVersionInfo unicode{};
    u_getUnicodeVersion(unicode);
    return "Unicode " + std::to_string(unicode[0]) + '.' + std::to_string(unicode[1]);
}

}  // namespace ttt
