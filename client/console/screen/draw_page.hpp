#pragma once

#include <optional>

#include "client/console/screen/picture.hpp"
#include "client/shared/pages/screens.hpp"

// Each gives the height that it would take.
namespace ttt::client {

int draw_page(Picture& picture, const Area& area, const Page& page, int scroll);
int draw_menu(Picture& picture, const Area& area, const MenuScreen& menu, std::optional<std::size_t> selected,
              int scroll);

// For when there is nothing else to show.
int draw_emblem(Picture& picture, const Area& area);

}  // namespace ttt::client
