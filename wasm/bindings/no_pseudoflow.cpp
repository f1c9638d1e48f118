// The figures' graphs are too small for pseudoflow to pay for its 2 KB of download. Their modules link this
// in its place. The search finishes whatever flow it is left, so the cuts are the same.
#include "arcut/flow/detail/arc_lists.hpp"
#include "arcut/flow/detail/ibfs.hpp"

template <>
void arcut::detail::Ibfs<arcut::detail::ArcLists>::run_pseudoflow(Part /*part*/, std::int64_t /*turn*/) {}
