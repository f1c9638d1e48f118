#include "game/proximal_block.hpp"

#include <gtest/gtest.h>

#include "arcut/matrix.hpp"
#include "arcut/random.hpp"
#include "game/distributions.hpp"

namespace arcut {
namespace {

TEST(ProximalBlock, StepsEachNodeAsItWouldStepAlone) {
  Random random(1);
  for (std::size_t classes = 2; classes <= 70; ++classes) {
    ProximalBlock block(classes);
    Matrix<double> alone(ProximalBlock::kNodes, classes);
    for (std::size_t node = 0; node < alone.rows; ++node) {
      for (std::size_t label = 0; label < classes; ++label) {
        alone(node, label) = random.uniform() / static_cast<double>(node + 1);
        block.values[label][node] = alone(node, label);
      }
      block.masses[node] = node % 2 == 0 ? 0 : random.uniform();
      shave_top(alone.row(node), block.masses[node]);
      project_onto_simplex(alone.row(node));
    }
    block.step();
    for (std::size_t cell = 0; cell < alone.values.size(); ++cell) {
      ASSERT_NEAR(block.values[cell % classes][cell / classes], alone.values[cell], 1e-12) << classes;
    }
  }
}

}  // namespace
}  // namespace arcut
