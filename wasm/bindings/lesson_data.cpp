// Called by web/src/jobs/core.ts.
#include "arcut/synthetic/lesson_data.hpp"

#include "arcut/game/potts.hpp"
#include "bind.hpp"

namespace arcut::js {

EMSCRIPTEN_BINDINGS(lesson_data) {
  bind<generate_points>("points shape count seed");
  bind<generate_arms>("arms count seed");
  bind<principal_plane>("principalPlane features");
  bind<generate_landscape>("landscape seed");
  bind<generate_sunny_landscapes>("landscapes count firstSeed");
  bind<expected_errors>("expectedErrors predictor truth");
}

}  // namespace arcut::js
