#include "arcut/tasks/graphs.hpp"

#include "arcut/synthetic/denoising.hpp"
#include "bind.hpp"

namespace arcut::js {
namespace {

int start_training(std::vector<GraphExample> examples, const GraphOptions& options) {
  return start_training_job(GraphTrainer(std::move(examples), options));
}

}  // namespace

EMSCRIPTEN_BINDINGS(graphs) {
  bind<start_training>("startGraphTraining examples options");
  bind<predict>("predictGraph model example");
  bind<predict_labels>("predictGraphLabels model example");
  bind<mend_labels>("mendLabels model example");
  bind<evaluate>("evaluateGraphs model examples");
  bind<game_for>("gameForGraph model example");
  bind<generate_noisy_picture>("noisyPicture options seed");
  bind<add_noise>("addNoise clean noise seed");
  bind<denoising_example>("denoisingExample grey ?clean");
}

}  // namespace arcut::js
