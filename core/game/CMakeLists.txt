target_sources(arcut PRIVATE
  double_oracle.cpp
  dynamic_cut.cpp
  game.cpp
  level_solver.cpp
  matrix_game.cpp
  two_cuts.cpp
)
