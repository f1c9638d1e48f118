// The jobs of games, which we solve by cuts and CLP solves as linear programs.
#pragma once

#include <vector>

#include "arcut/game/potts.hpp"
#include "job.hpp"

namespace arcut::bench {

// The restricted games of a double-oracle run: ever larger corners of one matrix.
struct GrowingGame {
  struct Size {
    std::size_t rows = 0;
    std::size_t columns = 0;
  };

  std::vector<std::vector<double>> payoffs;
  std::vector<Size> sizes;
};

// Each of these times a function that returns a game's value. The games have unit costs and no known node.
Job game_job(const Arguments& arguments, const std::function<double(const Game&)>& solve);
Job relaxation_job(const Arguments& arguments, const std::function<double(const PottsGame&)>& solve);

// `solve` returns the sum of the corners' values, and solves each from the basis of the one before.
Job matrix_job(const Arguments& arguments, const std::function<double(const GrowingGame&)>& solve);

}  // namespace arcut::bench
