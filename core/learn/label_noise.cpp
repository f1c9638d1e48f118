#include "arcut/learn/label_noise.hpp"

#include "arcut/error.hpp"

namespace arcut {

void LabelNoise::validate(Loss loss) const {
  if (!(missed >= 0 && false_alarm >= 0 && missed + false_alarm < 0.99))
    throw Error("rates of wrong labels cannot be negative, and the two must sum to less than 0.99");
  // The hinge has the labels inside its maximum.
  if (loss == Loss::kHinge && !is_none()) throw Error("the hinge loss has no correction for wrong labels");
}

}  // namespace arcut
