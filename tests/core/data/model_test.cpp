#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "arcut/error.hpp"
#include "arcut/synthetic/denoising.hpp"
#include "arcut/tasks/graphs.hpp"
#include "arcut/tasks/segment.hpp"
#include "labelled_rows.hpp"

namespace arcut::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(ModelFormat, KeepsEveryBitOfEveryKind) {
  for (const Dataset& data : {related_labels(60, 4, 1), word_rows(60, 1)}) {
    for (std::size_t kind = 0; kind < names_of(ScalingKind()).size(); ++kind) {
      const MultiLabelModel model = train(data, {.features = static_cast<FeatureKind>(kind % 2),
                                                 .scaling = static_cast<ScalingKind>(kind),
                                                 .lambda = 0.01,
                                                 .given = 0.5});
      const std::string text = write_model(model);
      const auto loaded = std::get<MultiLabelModel>(read_model(text));
      EXPECT_EQ(predict(loaded, data.features).scores, predict(model, data.features).scores);
      EXPECT_EQ(write_model(loaded), text);
    }
  }
  const NoisyPicture picture = generate_noisy_picture({}, 1);
  const GraphExample example = denoising_example(picture.grey, picture.clean);
  const GraphModel model = train(std::vector{example});
  EXPECT_EQ(predict(std::get<GraphModel>(read_model(write_model(model))), example).scores,
            predict(model, example).scores);
}

TEST(ModelFormat, RefusesNewerAndDamagedModels) {
  MultiLabelModel model = train(related_labels(20, 2, 1), linear(0.1));
  model.edges.clear();
  const std::string text = write_model(model);
  const auto with = [&](const std::string& from, const std::string& to) {
    return [changed = std::string(text).replace(text.find(from), from.size(), to)] {
      read_model(changed, "m.json");
    };
  };
  EXPECT_THAT(with("\"version\": 3", "\"version\": 4"), ThrowsMessage<Error>(HasSubstr("m.json:3:")));
  EXPECT_THAT(with("\"version\": 3", "\"version\": 4"), ThrowsMessage<Error>(HasSubstr("newer arcut")));
  EXPECT_THAT(with("\"intercepts\": [", "\"intercepts\": [1,"),
              ThrowsMessage<Error>(HasSubstr("intercepts")));
  EXPECT_THAT(with("\"majority\": [", "\"edges\": [[0,1,-1]], \"majority\": ["),
              ThrowsMessage<Error>(HasSubstr("negative")));
  EXPECT_THAT(with("arcut-model", "other"), ThrowsMessage<Error>(HasSubstr("not an arcut model")));
  EXPECT_THROW(read_model(text.substr(0, text.size() / 2)), Error);
}

TEST(ModelFormat, RefusesNullForAnyNumber) {
  const NoisyPicture picture = generate_noisy_picture({}, 1);
  const std::vector<Model> models = {
      train(related_labels(20, 2, 1), {.features = FeatureKind::kKernel, .max_rank = 2}),
      train(std::vector{denoising_example(picture.grey, picture.clean)}, {.lambda = 1}),
      default_segment_model()};
  for (const Model& model : models) {
    const std::string text = write_model(model);
    for (std::size_t at = 1; at < text.size(); ++at) {
      const bool starts_number = std::string_view("[,: ").find(text[at - 1]) != std::string_view::npos &&
                                 (text[at] == '-' || std::isdigit(text[at]) != 0);
      if (!starts_number) continue;
      const std::string damaged = std::string(text).replace(at, text.find_first_of(",]}\n", at) - at, "null");
      EXPECT_THAT([&] { read_model(damaged, "m.json"); }, ThrowsMessage<Error>(HasSubstr("m.json:")))
          << damaged;
    }
  }
}

TEST(ModelFormat, HoldsTheLargestLambda) {
  EXPECT_EQ(train(related_labels(20, 2, 1), {.lambda = 1e12}).settings.mu, 1e12);
}

}  // namespace
}  // namespace arcut::testing
