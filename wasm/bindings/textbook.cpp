// Networks and matrix games as courses teach them. web/src/jobs/textbook.ts calls the traces.
#include "arcut/data/graph_files.hpp"
#include "arcut/flow/network_trace.hpp"
#include "arcut/game/simplex_trace.hpp"
#include "bind.hpp"

namespace arcut::js {

EMSCRIPTEN_BINDINGS(textbook) {
  bind<read_dimacs>("readDimacs text name=network");
  bind<trace_network>("traceNetwork network");
  bind<trace_simplex>("traceSimplex payoffs");
}

}  // namespace arcut::js
