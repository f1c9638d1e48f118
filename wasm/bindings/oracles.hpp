// Double oracle for JavaScript, on games of two classes or of many.
#pragma once

#include "arcut/game/double_oracle.hpp"
#include "bind.hpp"

namespace arcut::js {

template <class AnyGame, class Oracle, class Round, class Solution>
struct OracleBindings {
  static Solution solve(const AnyGame& game, DoubleOracleOptions options) {
    return solve_by_double_oracle(game, options);
  }

  static val trace(const AnyGame& game, DoubleOracleOptions options) {
    std::vector<Round> rounds;
    const Solution solution = solve_by_double_oracle(game, options, &rounds);
    return object({{"solution", solution}, {"rounds", rounds}});
  }

  static int start_steps(AnyGame game, DoubleOracleOptions options, bool traced) {
    const auto solution = [](const Oracle& oracle) { return oracle.solution(); };
    return start_job(Oracle(std::move(game), options), solution, [traced](Oracle& oracle) {
      Round round;
      oracle.step(traced ? &round : nullptr);
      return traced ? to_js(round) : to_js(oracle.solution());
    });
  }
};

}  // namespace arcut::js
