// The native twins of web/bench/workloads.js. The suite checks that their answers agree.
#include <numeric>
#include <stdexcept>

#include "arcut/data/encode.hpp"
#include "arcut/game/double_oracle.hpp"
#include "arcut/game/grid.hpp"
#include "arcut/native/files.hpp"
#include "arcut/synthetic/denoising.hpp"
#include "arcut/synthetic/lesson_data.hpp"
#include "arcut/tasks/graphs.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "base/simd/kernels.hpp"
#include "job.hpp"

namespace arcut::bench {
namespace {

using Work = std::function<double()>;

template <class T>
double sum(const std::vector<T>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

Dataset read_data(const std::string& text) {
  Notes notes;
  return training_data(read_table(text, "yeast"), {}, notes);
}

Work training(Dataset data, const MultiLabelOptions& options) {
  return [data = std::move(data), options] { return train(data, options).convergence.objective; };
}

std::vector<std::int32_t> noisy_evidence(std::size_t width) {
  std::vector<std::int32_t> evidence;
  const NoisyPicture picture = generate_noisy_picture({.width = width, .height = width}, 1);
  for (const double grey : picture.grey.values)
    evidence.push_back(static_cast<std::int32_t>(100 * (grey - 0.5)));
  return evidence;
}

Work grid_cut() {
  return [unary = noisy_evidence(512), weight = std::vector{40}] {
    return sum(best_labelling(Grid<std::int32_t>{{512, 512}, unary, {weight}}));
  };
}

Work grid_expansion() {
  std::vector<std::int32_t> unary;
  for (const std::int32_t grey : noisy_evidence(128)) {
    for (int k = 0; k < 8; ++k) unary.push_back(-std::abs(grey + 70 - 20 * k));
  }
  return [unary, weight = std::vector{20}] {
    return sum(best_classes(Grid<std::int32_t>{{128, 128}, unary, {weight}}));
  };
}

Work prepare(const std::string& name, const std::string& yeast) {
  const MultiLabelOptions linear{.features = FeatureKind::kLinear,
                                 .scaling = ScalingKind::kStandard,
                                 .lambda = 2e-4,
                                 .probabilities = false};
  const MultiLabelOptions kernel{.features = FeatureKind::kKernel,
                                 .scaling = ScalingKind::kStandard,
                                 .lambda = 2e-4,
                                 .gamma = 1,
                                 .probabilities = false};
  if (name == "cut" || name == "typed-cut")
    return [game = generate_grid_game(256, 256, 1)] { return sum(best_labelling(game)); };
  if (name == "grid") return grid_cut();
  if (name == "expansion") return grid_expansion();
  if (name == "game")
    return [game = generate_grid_game(100, 100, 1)] { return solve_by_two_cuts(game).value; };
  if (name == "oracle")
    return [game = generate_grid_game(7, 7, 1)] { return solve_by_double_oracle(game).value; };
  if (name == "denoising") {
    std::vector<GraphExample> examples;
    for (int seed = 1; seed <= 8; ++seed) {
      const NoisyPicture picture = generate_noisy_picture({}, seed);
      examples.push_back(denoising_example(picture.grey, picture.clean));
    }
    return [examples] { return train(examples).convergence.objective; };
  }
  if (name == "read") return [yeast] { return sum(read_data(yeast).labels.values); };
  if (name == "linear") return training(read_data(yeast), linear);
  if (name == "kernel") return training(read_data(yeast), kernel);
  if (name == "tuned") return training(generate_sunny_landscapes(300, 1), {});
  if (name == "predict") {
    const Dataset data = read_data(yeast);
    return [data, model = train(data, kernel)] { return sum(predict(model, data.features).scores.values); };
  }
  throw std::invalid_argument("no workload is named " + name);
}

Job portable_job(const Arguments& arguments) {
  if (usable_kernels().size() > 1) throw std::logic_error("this task is for arcut_bench_128");
  return job_with_answer("answer", prepare(arguments.text("work"), read_file(arguments.text("yeast"))));
}

const bool kOffered = offer({{"portable native", portable_job}});

}  // namespace
}  // namespace arcut::bench
