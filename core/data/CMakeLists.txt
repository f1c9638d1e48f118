target_sources(arcut PRIVATE
  dataset.cpp
  schema_json.cpp
)
