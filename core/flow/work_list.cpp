#include "arcut/flow/detail/work_list.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace arcut {

void advise_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t kHugePage = std::size_t{2} << 20U;
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr) {
    madvise(memory, bytes - bytes % kHugePage, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace arcut
