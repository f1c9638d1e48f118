target_sources(arcut PRIVATE
  denoising.cpp
  graphs.cpp
  landscapes.cpp
  lesson_data.cpp
  scoring.cpp
)
