#include "client/shared/pages/strength_scale.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace ttt::client {
namespace {

// How many strengths `medium` outscores, as docs/computer.md measures it. `easy` outscores none.
int strengths_below_medium(Category category) {
    const VariantTraits& traits = traits_of(category.variant);
    if (traits.has_small_boards) {
        return 2;
    }
    if (traits.has_fading_marks()) {
        return 3;
    }
    if (traits.does_line_lose || category.size > 4) {
        return 0;
    }
    return category.win == 4 ? 5 : 2;
}

Skill on_scale(Skill skill) {
    return skill.strength == max_strength ? Level::hard : skill;
}

}  // namespace

std::vector<Skill> strength_scale(Category category) {
    std::vector<Skill> scale{Level::easy};
    for (int strength = 1; strength <= max_strength; ++strength) {
        scale.push_back(on_scale(Skill::of_strength(strength)));
    }
    scale.insert(scale.begin() + 1 + strengths_below_medium(category), Level::medium);
    return scale;
}

std::optional<Skill> step_from(Skill skill, int steps, Category category) {
    const std::vector<Skill> scale = strength_scale(category);
    const auto place = std::ranges::find(scale, on_scale(skill)) - scale.begin() + steps;
    return place >= 0 && place < std::ssize(scale) ? std::optional(scale[place]) : std::nullopt;
}

std::string scale_text(Skill chosen, Category category, int reach) {
    std::string text = step_from(chosen, -reach - 1, category) ? " ..." : "";
    for (int steps = -reach; steps <= reach; ++steps) {
        if (const auto skill = step_from(chosen, steps, category)) {
            const std::string name = skill->strength ? std::to_string(*skill->strength) : skill->text();
            text += steps == 0 ? " [" + name + ']' : ' ' + name;
        }
    }
    return std::string(trimmed(text)) + (step_from(chosen, reach + 1, category) ? " ..." : "");
}

}  // namespace ttt::client
