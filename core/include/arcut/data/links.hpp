// A user's network: an edge list whose rows have two ids and perhaps a weight.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "arcut/data/table.hpp"
#include "arcut/game/game.hpp"

namespace arcut {

// The links between the rows of `table`, whose column `id` holds their ids. Ids are compared as text, but 6.0
// is 6. A header, if there is one, says which columns are the source, the target and the weight. A link to an
// unknown id is left out, with a warning. Throws Error for an id that two rows have, for a weight that is not
// a number of 0 or more, if it is unclear which columns are the ends, and if no link is left. `name` is for
// messages.
std::vector<Edge> read_links(std::string text, std::string_view name, const Table& table,
                             const std::string& id, Notes& notes);

}  // namespace arcut
