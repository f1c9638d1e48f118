// Files that hold graphs; docs/reference/formats.md describes them. `name` is for messages. Readers throw
// Error.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "arcut/flow/network.hpp"
#include "arcut/game/potts.hpp"
#include "arcut/graph_example.hpp"

namespace arcut {

// Reads a DIMACS max-flow problem. The file's node n is the network's node n − 1.
Network read_dimacs(std::string_view text, std::string_view name);

// {"unary": [2, 0.5], "edges": [[0, 1, 0.25]], "known": [1, null], "costs": {"miss": 1, "false_alarm": 1}}
Game read_game(std::string_view text, std::string_view name);

// A game, and how to show it. No solver looks at names or positions.
struct GameFile {
  std::variant<Game, PottsGame> game;
  std::vector<std::string> names;                // empty, or one a node
  std::vector<std::array<double, 2>> positions;  // empty, or an x and a y for each node; y runs down

  ARCUT_FIELDS(game, names, positions)
};

// All of a game's file, which may have many classes:
// {"unary": [[1, 0.6, 0], [0, 0.5, 0.2]], "known": [null, 2], "names": ["sky", "sea"], ...}
GameFile read_game_file(std::string_view text, std::string_view name);

// Reads a JSON file of graphs, such as {"examples": [{"node_features": [[0.5], [-1]], "edges": [[0, 1]],
// "labels": [1, 0]}]}.
std::vector<GraphExample> read_graph_examples(std::string_view text, std::string_view name);
// The JSON that `read_graph_examples` reads back as these graphs. Throws Error for one that is not valid.
std::string write_graph_examples(std::span<const GraphExample> examples);

// Whether a data file is for read_graph_examples and not for read_table.
bool holds_graph_examples(std::string_view text);

}  // namespace arcut
