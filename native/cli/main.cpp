#include <csignal>
#include <exception>
#include <new>

#include "commands.hpp"

namespace arcut::cli {
namespace {

constexpr int kFailure = 1;
constexpr int kBadUsage = 2;

int fail(int status, const char* message) {
  print_error(message);
  return status;
}

}  // namespace
}  // namespace arcut::cli

int main(int argc, char** argv) {
  using namespace arcut::cli;
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // a limit on file size then fails like a full disk
  try {
    run_command_line(argc, argv);
    return 0;
  } catch (const UsageError& error) {
    return fail(kBadUsage, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kFailure, "there is not enough memory for this input");
  } catch (const std::exception& error) {
    return fail(kFailure, error.what());
  }
}
