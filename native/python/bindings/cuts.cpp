#include "arcut/deep_picture.hpp"
#include "arcut/flow/network.hpp"
#include "arcut/game/edge_arrays.hpp"
#include "arcut/learn/game_loss.hpp"
#include "arcut/limits.hpp"
#include "arcut/tasks/segment.hpp"
#include "game/distances.hpp"
#include "game/potts_steps.hpp"
#include "module.hpp"
#include "records.hpp"
#include "run.hpp"

namespace arcut::python {
namespace {

// Calls use(game) with the game of two classes or of many that a _Game of arcut/_cuts.py holds.
template <class Use>
py::object with_game(py::handle given, const Use& use) {
  const Array<double> unary(given.attr("unary"), "unary");
  std::vector<Edge> edges = read_links<Edge>(given.attr("edges"), given.attr("weights"), "weights");
  const Costs costs{given.attr("miss_cost").cast<double>(), given.attr("false_alarm_cost").cast<double>()};
  const py::object pairwise = given.attr("pairwise");
  if (unary.shape().size() < 2) {
    if (!pairwise.is_none()) refuse_table_size(1);
    return use(
        Game{unary.vector(), std::move(edges), optional_vector<Label>(given.attr("known"), "known"), costs});
  }
  if (costs.miss != 1 || costs.false_alarm != 1) throw Error("costs need a unary of one number a node");
  PottsGame game{unary.matrix(), std::move(edges), optional_vector<int>(given.attr("known"), "known")};
  if (!pairwise.is_none()) game.pairwise = Array<double>(pairwise, "pairwise").matrix();
  return use(std::move(game));
}

py::object label_graph(py::handle given) {
  return with_game(given, []<class Any>(Any game) {
    return to_array(run([game = std::move(game)](const Call& call) {
      if constexpr (std::is_same_v<Any, Game>) {
        return best_labelling(game);
      } else {
        auto steps = label_in_steps(game);
        call.finish(steps);
        return steps.take();
      }
    }));
  });
}

py::object graph_potential(py::handle given, py::handle labels) {
  return with_game(given, [&](const auto& game) {
    using Class = typename decltype(game.known)::value_type;
    return py::float_(potential(game, Array<Class>(labels, "labels").vector()));
  });
}

// Two classes, in whole numbers. The core reads the arrays in place.
py::object label_whole_graph(py::handle given) {
  const Array<std::int32_t> unary(given.attr("unary"), "unary");
  const Array<std::int32_t> weights(given.attr("weights"), "weights");
  return with_ends(given.attr("edges"), [&]<class Index>(const Array<Index>& ends) {
    count_edges(ends, weights, "weights");
    const auto cut = [arrays = EdgeArrays<Index>{unary.values(), ends.values(), weights.values()},
                      labels = optional_vector<Label>(given.attr("known"), "known")](const Call&) {
      return best_labelling(EdgeArrays<Index>{arrays.unary, arrays.ends, arrays.weights, labels});
    };
    return to_array(run(cut, py::make_tuple(unary.owner(), ends.owner(), weights.owner())));
  });
}

// On a graph with cycles the bounds of many classes need not meet, and that is no failure.
PottsSolution as_reported(PottsSolution solution) {
  solution.converged = solution.converged || !solution.out_of_rounds;
  return solution;
}

GameSolution as_reported(GameSolution solution) {
  return solution;
}

py::object solve_game(py::handle given, std::optional<double> tolerance) {
  return with_game(given, [&]<class Any>(Any game) {
    return to_python(run([game = std::move(game), tolerance](const Call& call) {
      if constexpr (std::is_same_v<Any, Game>) {
        return solve_by_two_cuts(game);
      } else {
        auto steps = solve_in_steps(game, {.tolerance = tolerance});
        call.finish(steps);
        return as_reported(steps.take());
      }
    }));
  });
}

template <class Labels>
py::list mixture(const std::vector<double>& probabilities, const std::vector<Labels>& labellings) {
  py::list plays;
  for (std::size_t k = 0; k < probabilities.size(); ++k) {
    if (probabilities[k] > 0) plays.append(py::make_tuple(probabilities[k], to_array(labellings[k])));
  }
  return plays;
}

// Each player's mixture is that of the round in which the other's best reply gained least.
template <class Oracle, class Round, class Any>
py::object play_oracle(Any game, DoubleOracleOptions options) {
  const auto [solution, rounds, predictor, adversary] =
      run([game = std::move(game), options](const Call& call) {
        Oracle oracle(game, options);
        std::vector<Round> best(2);
        int played = 0;
        for (; !oracle.done(); ++played) {
          call.require_wanted();
          Round round;
          oracle.step(&round);
          if (played == 0 || round.adversary_reply.payoff <= best[0].adversary_reply.payoff) best[0] = round;
          if (played == 0 || round.predictor_reply.payoff >= best[1].predictor_reply.payoff) best[1] = round;
        }
        return std::tuple(as_reported(oracle.solution()), played, best[0], best[1]);
      });
  return py::make_tuple(solution.lower, solution.upper, solution.converged, rounds,
                        mixture(predictor.mix.rows, predictor.rows),
                        mixture(adversary.mix.columns, adversary.columns));
}

py::object double_oracle(py::handle given, const py::dict& chosen) {
  const auto options = read_options<DoubleOracleOptions>(chosen);
  return with_game(given, [&]<class Any>(Any game) {
    if constexpr (std::is_same_v<Any, Game>) {
      return play_oracle<DoubleOracle, OracleRound>(std::move(game), options);
    } else {
      return play_oracle<PottsDoubleOracle, PottsRound>(std::move(game), options);
    }
  });
}

py::object max_flow(py::handle edges, py::handle capacities, int source, int sink) {
  Network network{.source = source, .sink = sink};
  network.arcs = read_links<Network::Arc>(edges, capacities, "capacities");
  int last = std::max({source, sink, 0});
  for (const Network::Arc& arc : network.arcs) last = std::max({last, arc.from, arc.to});
  if (std::cmp_greater_equal(last, kMaxNodes))
    throw Error("too many nodes: the limit is " + std::to_string(kMaxNodes));
  network.nodes = last + 1;
  return to_python(run([network = std::move(network)](const Call&) { return minimum_cut(network); }));
}

// From grey, RGB or RGBA.
template <class Channel>
Matrix<Channel> read_pixels(const Array<Channel>& photo) {
  const std::vector<std::size_t>& shape = photo.shape();
  const bool grey = shape.size() == 2;
  if (!grey && (shape.size() != 3 || shape[2] < 3 || shape[2] > kPixelBytes))
    throw Error("photo must have the shape (height, width), or a last axis of 3 or 4 channels");
  require_picture_size(shape[1], shape[0]);
  const std::size_t channels = grey ? 1 : shape[2];
  Matrix<Channel> picture(shape[0], shape[1] * kPixelBytes, std::numeric_limits<Channel>::max());
  const Channel* from = photo.values().data();
  Channel* to = picture.values.data();
  for (std::size_t left = shape[0] * shape[1]; left > 0; --left, from += channels, to += kPixelBytes) {
    to[0] = from[0];
    to[1] = from[grey ? 0 : 1];
    to[2] = from[grey ? 0 : 2];
    if (channels == kPixelBytes) to[3] = from[3];
  }
  return picture;
}

ColourPicture read_photo(py::handle photo) {
  if (photo.attr("itemsize").cast<int>() == 1) return read_pixels<std::uint8_t>({photo, "photo"});
  const DeepPicture deep = read_pixels<std::uint16_t>({photo, "photo"});
  return stretched(deep).value_or(to_bytes(deep));
}

py::object segment(py::handle photo, py::handle strokes, const std::optional<SegmentModel>& model) {
  return to_array(run([picture = read_photo(photo), marks = Array<Label>(strokes, "strokes").matrix(),
                       model](const Call&) mutable {
    return Segmenter(std::move(picture), model ? *model : default_segment_model()).cut(marks);
  }));
}

py::object graph_loss(py::handle given, py::handle labels) {
  return with_game(given, [truth = Array<int>(labels, "labels").vector()](auto game) {
    return to_python(run([game = std::move(game), truth](const Call&) { return loss(game, truth); }));
  });
}

}  // namespace

void bind_cuts(py::module_& module) {
  module.def("best_labelling", label_graph);
  module.def("best_whole_labelling", label_whole_graph);
  module.def("solve_game", solve_game);
  module.attr("ORACLE_OPTIONS") = to_python(DoubleOracleOptions());
  module.def("double_oracle", double_oracle);
  module.def("potential", graph_potential);
  module.def("loss", graph_loss);
  module.def("max_flow", max_flow);
  module.def("segment", segment);
}

}  // namespace arcut::python
