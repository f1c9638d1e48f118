#include "arcut/tasks/graphs.hpp"

#include "arcut/synthetic/denoising.hpp"
#include "bind.hpp"

namespace arcut::js {

EMSCRIPTEN_BINDINGS(graphs) {
  bind("startGraphTraining examples ?options",
       [](std::vector<GraphExample> examples, const GraphOptions& options) {
         return start_training_job(GraphTrainer(std::move(examples), options));
       });
  bind<predict>("predictGraph model example");
  bind<predict_labels>("predictGraphLabels model example");
  bind<mend_labels>("mendLabels model example");
  bind<evaluate>("evaluateGraphs model examples");
  bind<game_for>("gameForGraph model example");
  bind<generate_noisy_picture>("noisyPicture ?options seed=1");
  bind<add_noise>("addNoise clean noise seed=1");
  bind<denoising_example>("denoisingExample grey ?clean");
}

}  // namespace arcut::js
