#include "arcut/native/thread_pool.hpp"

#include <gmock/gmock.h>

#include <latch>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace arcut {
namespace {

using testing::Each;

TEST(ThreadPool, RunsEveryJobOnce) {
  for (const std::size_t threads : {1, 2, 7}) {
    ThreadPool pool(threads);
    EXPECT_EQ(pool.threads(), threads);
    for (const std::size_t count : {0, 1, 2, 3, 100, 10007}) {
      std::vector<int> runs(count);
      pool.parallel()(count, [&](std::size_t i) { ++runs[i]; });
      EXPECT_THAT(runs, Each(1));
    }
  }
}

TEST(ThreadPool, RunsJobsSideBySide) {
  ThreadPool pool(3);
  std::latch all_started(3);
  std::vector<std::thread::id> ids(3);
  pool.run(3, [&](std::size_t i) {
    ids[i] = std::this_thread::get_id();
    all_started.arrive_and_wait();
  });
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 3U);
}

TEST(ThreadPool, AllowsNestedAndConcurrentCalls) {
  ThreadPool pool(4);
  const auto count_nested = [&](std::vector<int>& runs) {
    for (int round = 0; round < 100; ++round) {
      pool.run(5, [&](std::size_t a) {
        pool.run(4, [&](std::size_t b) { pool.run(3, [&](std::size_t c) { ++runs[(a * 4 + b) * 3 + c]; }); });
      });
    }
  };
  std::vector<int> mine(60);
  std::vector<int> theirs(60);
  std::thread other([&] { count_nested(theirs); });
  count_nested(mine);
  other.join();
  EXPECT_THAT(mine, Each(100));
  EXPECT_THAT(theirs, Each(100));
}

TEST(ThreadPool, RethrowsTheErrorThatALoopWouldMeetFirst) {
  ThreadPool pool(4);
  const auto fail_from_17 = [&](std::size_t i) {
    pool.run(2, [&](std::size_t) {
      if (i >= 17) throw std::runtime_error(std::to_string(i));
    });
  };
  for (int round = 0; round < 100; ++round) {
    EXPECT_THAT([&] { pool.run(200, fail_from_17); },
                testing::ThrowsMessage<std::runtime_error>(testing::StrEq("17")));
  }
}

}  // namespace
}  // namespace arcut
