// Double oracle for JavaScript, on games of two classes or of many.
#pragma once

#include "arcut/game/double_oracle.hpp"
#include "bind.hpp"

namespace arcut::js {

template <class AnyGame, class Oracle, class Round, class Solution>
struct OracleBindings {
  struct Traced {
    Solution solution;
    std::vector<Round> rounds;

    ARCUT_FIELDS(solution, rounds)
  };

  static Solution solve(const AnyGame& game, DoubleOracleOptions options) {
    return solve_by_double_oracle(game, options);
  }

  static Traced trace(const AnyGame& game, DoubleOracleOptions options) {
    Traced traced;
    traced.solution = solve_by_double_oracle(game, options, &traced.rounds);
    return traced;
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
