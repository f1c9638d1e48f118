// Called by web/src/jobs/core.ts. The other generators are in the larger module only.
#include "arcut/synthetic/lesson_data.hpp"
#include "bind.hpp"

namespace arcut::js {

EMSCRIPTEN_BINDINGS(lesson_games) {
  bind<generate_grid_game>("gridGame columns rows seed");
}

}  // namespace arcut::js
