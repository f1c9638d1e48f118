// Boost Graph's two solvers, on its compressed graph.
#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/push_relabel_max_flow.hpp>
#include <boost/range/iterator_range.hpp>

#include "peers/arc_list.hpp"

namespace arcut::bench {
namespace {

using Digraph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                   boost::no_property, unsigned, unsigned>;
using Arc = Digraph::edge_descriptor;

template <bool PushRelabel>
class BoostSolver {
 public:
  static void cut(const Graph<double>& problem, Labelling& sides) {
    ArcList arcs(problem, /*paired=*/true);
    Digraph graph(boost::edges_are_sorted, arcs.ends.begin(), arcs.ends.end(),
                  static_cast<unsigned>(arcs.sink + 1), arcs.ends.size());
    std::vector<double> residuals(arcs.ends.size());
    std::vector<Arc> reverses;
    reverses.reserve(arcs.ends.size());
    for (const int reverse : arcs.reverses) reverses.emplace_back(arcs.ends[reverse].first, reverse);
    const auto by_arc = [&](auto& values) {
      return boost::make_iterator_property_map(values.begin(), get(boost::edge_index, graph));
    };
    const auto index = get(boost::vertex_index, graph);

    if (PushRelabel) {
      boost::push_relabel_max_flow(graph, arcs.source, arcs.sink, by_arc(arcs.capacities), by_arc(residuals),
                                   by_arc(reverses), index);
      return find_sides(graph, arcs, residuals, sides);
    }
    std::vector<boost::default_color_type> colours(arcs.sink + 1);
    boost::boykov_kolmogorov_max_flow(graph, by_arc(arcs.capacities), by_arc(residuals), by_arc(reverses),
                                      colours.data(), index, arcs.source, arcs.sink);
    for (std::size_t node = 0; node < sides.size(); ++node) sides[node] = colours[node] == boost::black_color;
  }

 private:
  // From the sink, because where both arcs of a pair have capacity Boost leaves only a preflow.
  static void find_sides(const Digraph& graph, const ArcList& arcs, const std::vector<double>& residuals,
                         Labelling& sides) {
    std::fill(sides.begin(), sides.end(), 1);
    for (std::vector<unsigned> open(1, arcs.sink); !open.empty();) {
      const unsigned node = open.back();
      open.pop_back();
      for (const Arc arc : boost::make_iterator_range(out_edges(node, graph))) {
        const unsigned other = target(arc, graph);
        if (other >= sides.size() || sides[other] == 0 || residuals[arcs.reverses[arc.idx]] == 0) continue;
        sides[other] = 0;
        open.push_back(other);
      }
    }
  }
};

const bool kOffered = offer({
    {"cut boost-push-relabel", cut_job<double, BoostSolver<true>>},
    {"cut boost-bk", cut_job<double, BoostSolver<false>>},
});

}  // namespace
}  // namespace arcut::bench
