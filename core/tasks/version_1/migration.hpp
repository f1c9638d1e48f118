#pragma once

#include "data/json_file.hpp"

namespace arcut {

// Rewrites a model of format version 1 in the keys of version 2. Fields that it lacks stay absent.
void migrate_version_1(JsonFile& file);

}  // namespace arcut
