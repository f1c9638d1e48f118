#pragma once

#include <nlohmann/json.hpp>

#include "arcut/dataset.hpp"

namespace arcut {

nlohmann::json schema_to_json(const Schema& schema);

// Throws Error with the cause alone; the caller adds the file's name.
Schema schema_from_json(const nlohmann::json& json);

}  // namespace arcut
