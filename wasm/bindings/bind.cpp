#include "bind.hpp"

#include <malloc.h>

#include <algorithm>
#include <new>
#include <string_view>

#include "arcut/error.hpp"

namespace arcut::js {
namespace {

struct Function {
  std::string_view name;
  std::string_view parameters;
  val (*run)(Arguments&) = nullptr;
};

// Both lists are short, and a std::map would add to every page's download.
std::vector<Function>& functions() {
  static std::vector<Function> all;
  return all;
}

std::vector<std::pair<int, std::unique_ptr<Job>>>& jobs() {
  static std::vector<std::pair<int, std::unique_ptr<Job>>> running;
  return running;
}

std::string_view take_word(std::string_view& words) {
  const std::string_view word = words.substr(0, words.find(' '));
  words.remove_prefix(std::min(word.size() + 1, words.size()));
  return word;
}

const Function& function_named(const std::string& name) {
  for (const Function& function : functions()) {
    if (function.name == name) return function;
  }
  throw Error(name + " needs the whole library: import from 'arcut', not from 'arcut/lite'");
}

Job& job_numbered(int id) {
  for (const auto& [own_id, job] : jobs()) {
    if (own_id == id) return *job;
  }
  throw Error("this work has ended");
}

// An exception would reach JavaScript without its message, so it is returned as a value.
val call(const std::string& name, const val& values) {
  val outcome = val::object();
  try {
    const Function& function = function_named(name);
    Arguments arguments(values, function.parameters);
    outcome.set("value", function.run(arguments));
  } catch (const std::bad_alloc&) {
    outcome.set("error", "out of memory: WebAssembly has 2 GB, and the arcut command has no such limit");
  } catch (const std::exception& error) {
    outcome.set("error", std::string(error.what()));
  }
  return outcome;
}

val step_job(int id) {
  return job_numbered(id).step();
}

bool job_done(int id) {
  return job_numbered(id).done();
}

val job_result(int id) {
  return job_numbered(id).result();
}

void end_job(int id) {
  std::erase_if(jobs(), [id](const auto& entry) { return entry.first == id; });
}

std::size_t heap_in_use() {
  return mallinfo().uordblks;
}

}  // namespace

std::optional<Input> Arguments::next_input() {
  const std::string_view name = take_word(names_);
  const bool optional = name.starts_with('?');
  name_ = name.substr(optional ? 1 : 0);
  Input input{values_[position_++], nullptr, name_.c_str()};
  if (optional && input.absent()) return std::nullopt;
  return input;
}

void add_function(const char* signature, val (*function)(Arguments&)) {
  std::string_view words = signature;
  const std::string_view name = take_word(words);
  functions().push_back({name, words, function});
}

int start(std::unique_ptr<Job> job) {
  static int last_id = 0;
  jobs().emplace_back(++last_id, std::move(job));
  return last_id;
}

EMSCRIPTEN_BINDINGS(calls) {
  emscripten::function("call", call);
  bind<step_job>("stepJob job");
  bind<job_done>("jobDone job");
  bind<job_result>("jobResult job");
  bind<end_job>("endJob job");
  bind<heap_in_use>("heapInUse");
}

}  // namespace arcut::js
