// Generated data for teaching. A seed gives the same data natively and in the browser.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "arcut/dataset.hpp"
#include "arcut/game/game.hpp"
#include "arcut/picture.hpp"

namespace arcut {

// Nodes run along the rows of a grid and join their neighbours. About half of them are contested.
Game generate_grid_game(int columns, int rows, std::uint64_t seed);

// The curves along which two classes of points lie.
enum class PointShape : std::uint8_t { kMoons, kRings, kSpirals };

constexpr std::array<std::string_view, 3> names_of(PointShape /*shape*/) {
  return {"moons", "rings", "spirals"};
}

// Two features, both within ±1, and one label. Rows alternate between the classes.
Dataset generate_points(PointShape shape, std::size_t count, std::uint64_t seed);

// Points of three classes.
struct Arms {
  FeatureMatrix features;
  std::vector<Label> classes;  // 0, 1 and 2 in turn

  ARCUT_FIELDS(features, classes)
};

// Points with two features, on three spiral arms a third of a turn apart.
Arms generate_arms(std::size_t count, std::uint64_t seed);

// Dense rows, standardised and projected on their two principal axes, then stretched to ±1: a map to draw
// them on.
Matrix<float> principal_plane(const FeatureMatrix& features);

// A drawn scene, and the row of a table that stands for it.
struct Landscape {
  ColourPicture picture;
  ColourPicture glimpse;  // the picture through a few noisy pixels: all that its features hold
  Dataset example;        // one row; its labels are tags such as sea, ship and clouds

  ARCUT_FIELDS(picture, glimpse, example)
};

// The same seed always draws the same scene.
Landscape generate_landscape(std::uint64_t seed);

// The examples of the seeds from `first_seed` on.
Dataset generate_landscapes(std::size_t count, std::uint64_t first_seed);

// The same with one more tag, "sunny", for a day with no clouds. It is the only tag that excludes others.
Dataset generate_sunny_landscapes(std::size_t count, std::uint64_t first_seed);

}  // namespace arcut
