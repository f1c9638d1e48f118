target_sources(arcut PRIVATE
  double_oracle.cpp
  game.cpp
  level_solver.cpp
  matrix_game.cpp
  plain_cut.cpp
  two_cuts.cpp
)
