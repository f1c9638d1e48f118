#include "learning/data.hpp"

#include <algorithm>
#include <cmath>

#include "arcut/data/encode.hpp"
#include "arcut/native/files.hpp"
#include "arcut/random.hpp"
#include "features/scaling.hpp"

namespace arcut::bench {
namespace {

// A row is about one to three related topics. They shift its features or supply some of its words, and its
// labels name them, with mistakes.
class Topics {
 public:
  explicit Topics(const Arguments& arguments)
      : random_(arguments.whole("seed")),
        words_(arguments.has("words") ? arguments.whole("words") : 0),
        centres_(arguments.whole("labels"), arguments.whole("features")),
        keywords_(centres_.rows, 40) {
    for (float& value : centres_.values) value = static_cast<float>(0.25 * random_.normal());
    for (std::size_t& word : keywords_.values) word = random_.below(centres_.columns);
  }

  Dataset draw(std::size_t rows) {
    const std::size_t labels = centres_.rows;
    Dataset data{Schema::numbered(centres_.columns, labels), {rows, centres_.columns}, {rows, labels}};
    data.features.values.reserve(rows * (words_ > 0 ? words_ : centres_.columns));
    data.features.indices.reserve(rows * words_);
    if (words_ > 0) data.features.row_starts = {0};
    for (std::size_t row = 0; row < rows; ++row) {
      std::vector<std::size_t> topics{skewed_below(labels)};
      if (random_.chance(0.5)) topics.push_back((topics[0] + 1 + random_.below(3)) % labels);
      if (random_.chance(0.5)) topics.push_back(skewed_below(labels));
      for (const std::size_t topic : topics)
        data.labels(row, topic) = static_cast<Label>(random_.chance(0.9));
      if (random_.chance(0.2)) data.labels(row, random_.below(labels)) = 1;
      words_ > 0 ? add_words(topics, data.features) : add_numbers(topics, data.features);
    }
    return data;
  }

 private:
  std::size_t skewed_below(std::size_t bound) {
    return static_cast<std::size_t>(std::pow(random_.uniform(), 2) * static_cast<double>(bound));
  }

  void add_numbers(const std::vector<std::size_t>& topics, FeatureMatrix& features) {
    for (std::size_t column = 0; column < centres_.columns; ++column) {
      double value = random_.uniform(-1, 1);
      for (const std::size_t topic : topics) value += centres_(topic, column);
      features.values.push_back(static_cast<float>(value));
    }
  }

  void add_words(const std::vector<std::size_t>& topics, FeatureMatrix& features) {
    std::vector<std::uint32_t> words(words_);
    for (std::uint32_t& word : words) {
      word = random_.chance(0.25)
                 ? keywords_(topics[random_.below(topics.size())], random_.below(keywords_.columns))
                 : skewed_below(centres_.columns);
    }
    std::sort(words.begin(), words.end());
    features.indices.insert(features.indices.end(), words.begin(), std::unique(words.begin(), words.end()));
    features.values.resize(features.indices.size(), 1);
    features.row_starts.push_back(features.indices.size());
  }

  Random random_;
  std::size_t words_;
  Matrix<float> centres_;
  Matrix<std::size_t> keywords_;
};

}  // namespace

Split load_split(const Arguments& arguments) {
  if (!arguments.has("train")) {
    Topics topics(arguments);
    Dataset test = topics.draw(10000);
    return {topics.draw(arguments.whole("rows")), std::move(test)};
  }
  const auto table = [&](const char* name) { return read_table(read_file(arguments.text(name)), name); };
  ColumnChoice choice;
  if (arguments.has("xml")) choice.labels = read_label_xml(read_file(arguments.text("xml")), "xml");
  Notes notes;
  Split split{training_data(table("train"), choice, notes), {}};
  split.test = matching_data(table("test"), split.train.schema, notes);
  return split;
}

Split standardised(Split split) {
  const FeatureMatrix& features = split.train.features;
  const Scaling scaling = fit_scaling(features, ScalingKind::kStandard, is_mostly_zero(features));
  for (Dataset* part : {&split.train, &split.test})
    part->features = scaled(std::move(part->features), scaling);
  return split;
}

double test_loss(const LabelMatrix& predicted, const LabelMatrix& truth, const Arguments& arguments) {
  const std::vector<std::size_t> labels = sampled_labels(truth.columns, arguments);
  double wrong = 0;
  for (std::size_t row = 0; row < truth.rows; ++row) {
    for (const std::size_t label : labels) wrong += predicted(row, label) != truth(row, label) ? 1 : 0;
  }
  return wrong / static_cast<double>(truth.rows * labels.size());
}

std::vector<std::size_t> sampled_labels(std::size_t labels, const Arguments& arguments) {
  const std::size_t stride = arguments.has("stride") ? arguments.whole("stride") : 1;
  std::vector<std::size_t> sampled;
  for (std::size_t label = stride / 2; label < labels; label += stride) sampled.push_back(label);
  return sampled;
}

}  // namespace arcut::bench
