// In a file of its own, so that the smallest WebAssembly modules can leave it out.
#include "flow/lists/listing.hpp"

template class arcut::detail::Pseudoflow<arcut::detail::ArcLists>;
