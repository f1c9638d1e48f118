target_sources(arcut PRIVATE
  cross_validation.cpp
  denoising.cpp
  label_graph.cpp
  multi_label_prediction.cpp
  multi_label_training.cpp
  multi_label_tuning.cpp
  graphs.cpp
  landscapes.cpp
  lesson_data.cpp
  scoring.cpp
)
