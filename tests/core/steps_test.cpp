#include "base/steps.hpp"

#include <gtest/gtest.h>

#include <memory>

#include "arcut/error.hpp"

namespace arcut {
namespace {

Steps<int> count_to(int last, int& count) {
  while (count < last) {
    if (++count > 5) throw Error("too far");
    co_yield {};
  }
  co_return 10 * last;
}

Steps<int> count_twice(int last, int& count, std::shared_ptr<int> /*held*/) {
  const int first = co_await count_to(2, count);
  const int second = co_await count_to(last, count);
  co_return first + second;
}

TEST(Steps, PauseInsideTheFunctionsThatTheyAwait) {
  int count = 0;
  Steps<int> steps = count_twice(4, count, nullptr);
  EXPECT_EQ(count, 0);
  steps.step();
  EXPECT_EQ(count, 1);
  EXPECT_FALSE(steps.done());
  EXPECT_EQ(steps.finish(), 60);
}

TEST(Steps, ThrowAnInnerFailureAtEveryLaterStep) {
  int count = 0;
  Steps<int> steps = count_twice(9, count, nullptr);
  EXPECT_THROW(steps.finish(), Error);
  EXPECT_THROW(steps.step(), Error);
  EXPECT_FALSE(steps.done());
}

TEST(Steps, FreeWhatTheyHoldWhenLeftUnfinished) {
  int count = 0;
  const auto held = std::make_shared<int>();
  count_twice(4, count, held).step();
  EXPECT_EQ(held.use_count(), 1);
}

}  // namespace
}  // namespace arcut
