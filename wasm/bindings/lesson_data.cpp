// Called by web/src/jobs/generators.ts.
#include "arcut/synthetic/lesson_data.hpp"

#include "bind.hpp"

namespace arcut::js {

EMSCRIPTEN_BINDINGS(lesson_data) {
  bind<generate_points>("points shape count seed");
  bind<principal_plane>("principalPlane features");
  bind<generate_landscape>("landscape seed");
  bind<generate_landscapes>("landscapes count firstSeed");
}

}  // namespace arcut::js
