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

  class Steps : public Job {
   public:
    Steps(AnyGame game, DoubleOracleOptions options, bool traced)
        : oracle_(std::move(game), options), traced_(traced) {}

    val step() override {
      Round round;
      oracle_.step(traced_ ? &round : nullptr);
      return traced_ ? to_js(round) : result();
    }
    bool done() const override { return oracle_.done(); }
    val result() const override { return to_js(oracle_.solution()); }

   private:
    Oracle oracle_;
    bool traced_;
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
    return start(std::make_unique<Steps>(std::move(game), options, traced));
  }
};

}  // namespace arcut::js
