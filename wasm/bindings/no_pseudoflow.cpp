// The figures' graphs are too small for pseudoflow to pay for its 2 KB of download. Their modules link this
// in its place. The search finishes whatever flow it is left, so the cuts are the same.
#include "arcut/flow/detail/arc_lists.hpp"
#include "flow/ibfs/pseudoflow.hpp"

template <>
double arcut::detail::Pseudoflow<arcut::detail::ArcLists>::run(Part /*part*/, DistanceLabel /*sink_depth*/,
                                                               std::int64_t /*turn*/) {
  return 0;
}
