#include "common/game/variant_rules.hpp"

namespace ttt {

const VariantRules& rules_of(Variant variant) {
    switch (variant) {
        case Variant::ultimate:
            return ultimate_rules();
        case Variant::misere:
            return misere_rules();
        case Variant::vanishing:
            return vanishing_rules();
        case Variant::exact:
            return exact_rules();
        case Variant::classic:
        case Variant::unknown:
            break;
    }
    return classic_rules();
}

}  // namespace ttt
