#include "bind.hpp"

#include <malloc.h>

#include <new>

#include "arcut/error.hpp"

namespace arcut::js {
namespace {

struct Registry {
  std::vector<val (*)(Arguments&)> functions;
  std::string signatures;  // a line for each
};

Registry& registry() {
  static Registry all;
  return all;
}

// The list is short, and a std::map would add to every page's download.
std::vector<std::pair<int, std::unique_ptr<Job>>>& jobs() {
  static std::vector<std::pair<int, std::unique_ptr<Job>>> running;
  return running;
}

// An exception would reach JavaScript without its message, so it is returned as a value.
val call(std::size_t function, const val& names, const val& values) {
  val outcome = val::object();
  try {
    Arguments arguments(values, names);
    outcome.set("value", registry().functions[function](arguments));
  } catch (const std::bad_alloc&) {
    outcome.set("error", "out of memory: WebAssembly has 2 GB, and the arcut command has no such limit");
  } catch (const std::exception& error) {
    outcome.set("error", std::string(error.what()));
  }
  return outcome;
}

}  // namespace

std::optional<Input> Arguments::next_input() {
  name_ = names_[position_].as<std::string>();
  const bool optional = name_.starts_with('?');
  Input input{values_[position_++], nullptr, &name_[optional ? 1 : 0]};
  if (optional && input.absent()) return std::nullopt;
  return input;
}

void add_function(const char* signature, val (*function)(Arguments&)) {
  registry().functions.push_back(function);
  registry().signatures.append(signature).push_back('\n');
}

Job& job_numbered(int id) {
  for (const auto& [own_id, job] : jobs()) {
    if (own_id == id) return *job;
  }
  throw Error("this work has ended");
}

int start(std::unique_ptr<Job> job) {
  static int last_id = 0;
  jobs().emplace_back(++last_id, std::move(job));
  return last_id;
}

EMSCRIPTEN_BINDINGS(calls) {
  emscripten::function("call", call);
  emscripten::function(
      "signatures", +[] { return registry().signatures; });
  bind("job.step job", [](int id) { return job_numbered(id).step(); });
  bind("job.done job", [](int id) { return job_numbered(id).done(); });
  bind("job.result job", [](int id) { return job_numbered(id).result(); });
  bind("job.end job",
       [](int id) { std::erase_if(jobs(), [id](const auto& job) { return job.first == id; }); });
  bind("heap.inUse", [] { return mallinfo().uordblks; });
}

}  // namespace arcut::js
