#include "arcut/flow/work_list.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace arcut {

void prefer_large_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t kLargePage = 2U << 20U;
  if (std::align(kLargePage, kLargePage, start, bytes) == nullptr) return;
  madvise(start, bytes - bytes % kLargePage, MADV_HUGEPAGE);
#endif
}

}  // namespace arcut
