target_sources(arcut PRIVATE
  max_flow.cpp
  network.cpp
)
