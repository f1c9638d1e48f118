target_sources(arcut PRIVATE
  dataset.cpp
)
