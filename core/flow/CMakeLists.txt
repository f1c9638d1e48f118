target_sources(arcut PRIVATE
  changes.cpp
  flow_trace.cpp
  max_flow.cpp
  network.cpp
  parts.cpp
  paths.cpp
  phases.cpp
  repair.cpp
  settling.cpp
)
