target_sources(arcut PRIVATE
  changes.cpp
  flow_trace.cpp
  ibfs.cpp
  network.cpp
  parts.cpp
  paths.cpp
  phases.cpp
  repair.cpp
  settling.cpp
)
