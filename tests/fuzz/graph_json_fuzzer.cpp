#include "arcut/data/graph_files.hpp"
#include "fuzz.hpp"

namespace arcut {

void fuzz(std::string_view text) {
  holds_graph_examples(text);
  if (const auto game = unless_refused([&] { return read_game_file(text, "t").game; })) {
    std::visit([](const auto& read) { read.validate(); }, *game);
  }
  const auto examples = unless_refused([&] { return read_graph_examples(text, "t"); });
  if (!examples) return;
  const std::vector<GraphExample> again = read_graph_examples(write_graph_examples(*examples), "t");
  for (std::size_t i = 0; i < examples->size(); ++i) {
    promise(again.at(i).node_features == (*examples)[i].node_features);
    promise(again.at(i).edge_features == (*examples)[i].edge_features);
  }
}

}  // namespace arcut
