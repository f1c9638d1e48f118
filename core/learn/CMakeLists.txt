target_sources(arcut PRIVATE
  loss.cpp
  plane_model.cpp
  shared_learner.cpp
)
