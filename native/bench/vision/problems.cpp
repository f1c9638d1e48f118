#include "vision/problems.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arcut/native/files.hpp"
#include "arcut/random.hpp"
#include "pictures/picture_files.hpp"

namespace arcut::bench {
namespace {

constexpr double kUnit = 100;  // whole numbers to one unit of a real energy

using Rgb = std::array<double, 3>;

struct Pixels {
  int height = 0;
  int width = 0;
  std::vector<Rgb> colours;
};

Pixels read_pixels(const std::string& path) {
  const ColourPicture picture = decode_picture(read_file(path));
  Pixels pixels{static_cast<int>(picture.rows), static_cast<int>(width_of(picture))};
  for (std::size_t at = 0; at < picture.values.size(); at += kPixelBytes) {
    std::copy_n(&picture.values[at], 3, pixels.colours.emplace_back().begin());
  }
  return pixels;
}

double squared_distance(const Rgb& a, const Rgb& b) {
  return std::pow(a[0] - b[0], 2) + std::pow(a[1] - b[1], 2) + std::pow(a[2] - b[2], 2);
}

std::int32_t whole(double energy) {
  return static_cast<std::int32_t>(std::lround(energy));
}

GridProblem flat_grid(const Pixels& pixels, int neighbours) {
  GridProblem problem{.height = pixels.height, .width = pixels.width};
  problem.steps = {{0, 1, 0}, {0, 0, 1}, {0, 1, 1}, {0, 1, -1}};
  problem.steps.resize(neighbours / 2);
  return problem;
}

// γ exp(−β ‖a − b‖²) / distance, with β from the mean contrast, as in GrabCut.
void weigh_by_contrast(GridProblem& problem, const Pixels& pixels, double gamma) {
  double sum = 0;
  double pairs = 0;
  problem.for_each_pair([&](int a, int b, std::size_t) {
    sum += squared_distance(pixels.colours[a], pixels.colours[b]);
    ++pairs;
  });
  problem.weights.assign(problem.steps.size(), std::vector<std::int32_t>(problem.cells()));
  problem.for_each_pair([&](int a, int b, std::size_t direction) {
    const double contrast = squared_distance(pixels.colours[a], pixels.colours[b]) * pairs / (2 * sum);
    problem.weights[direction][a] = whole(gamma * std::exp(-contrast) / (direction < 2 ? 1 : std::sqrt(2)));
  });
}

// The log odds of each pixel's colour, from histograms of the painted pixels.
std::vector<std::int32_t> colour_odds(const Pixels& pixels, const std::vector<std::int8_t>& strokes) {
  constexpr int kBins = 16;
  const auto bin = [&](std::size_t pixel) {
    std::size_t index = 0;
    for (const double channel : pixels.colours[pixel])
      index = index * kBins + static_cast<int>(channel) / kBins;
    return index;
  };
  std::array<std::vector<double>, 2> counts;
  counts.fill(std::vector<double>(std::size_t{kBins} * kBins * kBins, 0.1));
  for (std::size_t pixel = 0; pixel < strokes.size(); ++pixel) {
    if (strokes[pixel] != kUnknown) ++counts[strokes[pixel]][bin(pixel)];
  }
  const double prior =
      std::reduce(counts[0].begin(), counts[0].end()) / std::reduce(counts[1].begin(), counts[1].end());
  std::vector<std::int32_t> odds;
  for (std::size_t pixel = 0; pixel < strokes.size(); ++pixel) {
    odds.push_back(whole(kUnit * std::log(prior * counts[1][bin(pixel)] / counts[0][bin(pixel)])));
  }
  return odds;
}

// GrabCut's energy or, with `colours=0`, that of Boykov and Jolly from the strokes alone.
GridProblem photo_problem(const Arguments& arguments) {
  const Pixels pixels = read_pixels(arguments.text("photo"));
  const std::vector<std::int8_t> strokes = read_strokes(arguments, "strokes");
  GridProblem problem = flat_grid(pixels, arguments.whole("neighbours"));
  weigh_by_contrast(problem, pixels, 50 * kUnit);
  problem.unary.resize(problem.cells());
  if (arguments.whole("colours") != 0) problem.unary = colour_odds(pixels, strokes);
  const std::int32_t certain = certainty(problem);
  for (std::size_t pixel = 0; pixel < strokes.size(); ++pixel) {
    if (strokes[pixel] != kUnknown) problem.unary[pixel] = strokes[pixel] == 1 ? certain : -certain;
  }
  return problem;
}

// 16 disparities, each costing min(Σ|ΔRGB|, 60) with wrap-around, and a Potts weight of 20.
GridProblem stereo_problem(const Arguments& arguments) {
  const Pixels left = read_pixels(arguments.text("left"));
  const Pixels right = read_pixels(arguments.text("right"));
  GridProblem problem = flat_grid(left, 4);
  problem.classes = 16;
  problem.weights = {{20}, {20}};
  for (int pixel = 0; pixel < problem.cells(); ++pixel) {
    const int x = pixel % left.width;
    for (int disparity = 0; disparity < problem.classes; ++disparity) {
      const Rgb& own = left.colours[pixel];
      const Rgb& match = right.colours[pixel - x + (x - disparity + left.width) % left.width];
      const double cost =
          std::abs(own[0] - match[0]) + std::abs(own[1] - match[1]) + std::abs(own[2] - match[2]);
      problem.unary.push_back(-whole(std::min(cost, 60.0)));
    }
  }
  return problem;
}

// The move to `alpha` from each pixel's own best disparity.
GridProblem stereo_move(const Arguments& arguments) {
  const GridProblem stereo = stereo_problem(arguments);
  const int alpha = arguments.whole("alpha");
  GridProblem move = stereo;
  move.classes = 1;
  move.unary.clear();
  std::vector<int> labels;
  for (auto row = stereo.unary.begin(); row != stereo.unary.end(); row += stereo.classes) {
    labels.push_back(static_cast<int>(std::max_element(row, row + stereo.classes) - row));
    move.unary.push_back(row[alpha] - row[labels.back()]);
  }
  move.weights.assign(2, std::vector<std::int32_t>(move.cells()));
  stereo.for_each_pair([&](int a, int b, std::size_t direction) {
    const std::int32_t weight = stereo.weights[direction][0];
    if (labels[a] == alpha || labels[b] == alpha) {
      move.unary[labels[a] == alpha ? b : a] += weight;
    } else if (labels[a] == labels[b]) {
      move.weights[direction][a] = weight;
    } else {
      move.weights[direction][a] = weight / 2;
      move.unary[a] += weight / 2;
      move.unary[b] += weight / 2;
    }
  });
  return move;
}

// Lloyd's k-means, from evenly spaced pixels.
std::vector<Rgb> palette_of(const Pixels& pixels, std::size_t size) {
  std::vector<Rgb> palette;
  for (std::size_t k = 0; k < size; ++k)
    palette.push_back(pixels.colours[(2 * k + 1) * pixels.colours.size() / (2 * size)]);
  for (int round = 0; round < 10; ++round) {
    std::vector<Rgb> sums = palette;
    std::vector<double> counts(size, 1);
    for (const Rgb& colour : pixels.colours) {
      const auto is_nearer = [&](const Rgb& a, const Rgb& b) {
        return squared_distance(a, colour) < squared_distance(b, colour);
      };
      const std::size_t nearest =
          std::min_element(palette.begin(), palette.end(), is_nearer) - palette.begin();
      for (int channel = 0; channel < 3; ++channel) sums[nearest][channel] += colour[channel];
      ++counts[nearest];
    }
    for (std::size_t k = 0; k < size; ++k)
      palette[k] = {sums[k][0] / counts[k], sums[k][1] / counts[k], sums[k][2] / counts[k]};
  }
  return palette;
}

// A photo in a few colours, each costing its distance from the pixel's.
GridProblem quantised_problem(const Arguments& arguments) {
  const Pixels pixels = read_pixels(arguments.text("photo"));
  GridProblem problem = flat_grid(pixels, 4);
  problem.classes = arguments.whole("classes");
  problem.weights.assign(2, {arguments.whole("weight")});
  const std::vector<Rgb> palette = palette_of(pixels, problem.classes);
  for (const Rgb& colour : pixels.colours) {
    for (const Rgb& entry : palette)
      problem.unary.push_back(-whole(std::sqrt(squared_distance(colour, entry))));
  }
  return problem;
}

// Noisy blobs in a cube. With no `evidence`, only a few voxels deep inside and outside of them are known.
GridProblem volume_problem(const Arguments& arguments) {
  const int side = arguments.whole("width");
  const double evidence = arguments.number("evidence");
  GridProblem problem{side, side, side, 1, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Random random(arguments.whole("seed"));
  std::vector<double> depths;
  std::vector<double> greys;
  for (int voxel = 0; voxel < problem.cells(); ++voxel) {
    const auto wave = [&](int position, double turns) { return std::sin(turns * (position % side) / side); };
    depths.push_back(wave(voxel, 7) + wave(voxel / side, 9) + wave(voxel / side / side, 11));
    greys.push_back((depths.back() > 0.5 ? 1 : 0) + 0.6 * random.normal());
  }
  problem.weights.assign(3, std::vector<std::int32_t>(problem.cells()));
  problem.for_each_pair([&](int a, int b, std::size_t direction) {
    problem.weights[direction][a] = whole(kUnit * (0.1 + std::exp(-std::pow(greys[a] - greys[b], 2))));
  });
  const std::int32_t certain = certainty(problem);
  for (int voxel = 0; voxel < problem.cells(); ++voxel) {
    const std::int32_t seed = depths[voxel] > 1.8 ? certain : depths[voxel] < -1 ? -certain : 0;
    problem.unary.push_back(evidence > 0 ? whole(kUnit * evidence * (greys[voxel] - 0.5)) : seed);
  }
  return problem;
}

// A picture or, with `depth`, a volume, whose weights are drawn evenly from 1 to 1,000. It has no evidence.
GridProblem random_weights(const Arguments& arguments, Random& random) {
  const int depth = arguments.has("depth") ? arguments.whole("depth") : 1;
  GridProblem problem{depth, arguments.whole("height"), arguments.whole("width"), 1, {{0, 1, 0}, {0, 0, 1}}};
  if (depth > 1) problem.steps.insert(problem.steps.begin(), {1, 0, 0});
  problem.weights.assign(problem.steps.size(), std::vector<std::int32_t>(problem.cells()));
  problem.for_each_pair([&](int cell, int, std::size_t direction) {
    problem.weights[direction][cell] = static_cast<std::int32_t>(1 + random.below(1000));
  });
  problem.unary.resize(problem.cells());
  return problem;
}

// The cheapest seam between the first column and the last, through a photo or through random weights.
GridProblem seam_problem(const Arguments& arguments) {
  Random random(arguments.whole("seed"));
  GridProblem problem = arguments.has("photo") ? photo_problem(arguments) : random_weights(arguments, random);
  const std::int32_t certain = certainty(problem);
  std::fill(problem.unary.begin(), problem.unary.end(), 0);
  for (int first = 0; first < problem.cells(); first += problem.width) {
    problem.unary[first] = certain;
    problem.unary[first + problem.width - 1] = -certain;
  }
  return problem;
}

// Random weights, and two bars of seeds that are a quarter of the width apart.
GridProblem seeds_problem(const Arguments& arguments) {
  Random random(arguments.whole("seed"));
  GridProblem problem = random_weights(arguments, random);
  const std::int32_t certain = certainty(problem);
  for (int cell = 0; cell < problem.cells(); ++cell) {
    const int row = cell / problem.width * 8 / problem.height;
    const int column = cell % problem.width * 8 / problem.width;
    if (row == 3 || row == 4) problem.unary[cell] = column == 2 ? certain : column == 5 ? -certain : 0;
  }
  return problem;
}

// One large `weight`, so that faint evidence travels far. That is +1 in the left half and −1 in the right or,
// with `noise`, normal with that deviation.
GridProblem faint_problem(const Arguments& arguments) {
  Random random(arguments.whole("seed"));
  GridProblem problem{1, arguments.whole("height"), arguments.whole("width"), 1, {{0, 1, 0}, {0, 0, 1}}};
  problem.weights.assign(2, {arguments.whole("weight")});
  const double noise = arguments.has("noise") ? arguments.number("noise") : 0;
  for (int cell = 0; cell < problem.cells(); ++cell) {
    const int half = 2 * (cell % problem.width) < problem.width ? 1 : -1;
    problem.unary.push_back(noise > 0 ? whole(noise * random.normal()) : half);
  }
  return problem;
}

}  // namespace

GridProblem grid_problem(const Arguments& arguments) {
  const std::map<std::string, GridProblem (*)(const Arguments&)> families{
      {"photo", photo_problem},         {"stereo", stereo_problem}, {"stereo-move", stereo_move},
      {"quantised", quantised_problem}, {"volume", volume_problem}, {"seam", seam_problem},
      {"seeds", seeds_problem},         {"faint", faint_problem},
  };
  GridProblem problem = families.at(arguments.text("graph"))(arguments);
  problem.for_each_edge([&](int, int, int) { ++problem.edges; });
  return problem;
}

// The GrabCut set paints the foreground #ffffcf and the background #db0000.
std::vector<std::int8_t> read_strokes(const Arguments& arguments, const std::string& name) {
  std::vector<std::int8_t> strokes;
  for (const Rgb& colour : read_pixels(arguments.text(name)).colours) {
    const bool is_foreground = colour == Rgb{0xff, 0xff, 0xcf};
    strokes.push_back(is_foreground || colour == Rgb{0xdb, 0, 0} ? static_cast<Label>(is_foreground)
                                                                 : kUnknown);
  }
  return strokes;
}

std::int32_t certainty(const GridProblem& problem) {
  std::int32_t sum = 1;
  for (const auto& weights : problem.weights) sum += 2 * *std::max_element(weights.begin(), weights.end());
  return sum;
}

}  // namespace arcut::bench
