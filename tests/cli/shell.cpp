#include "shell.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "arcut/data/graph_files.hpp"
#include "arcut/random.hpp"
#include "arcut/synthetic/denoising.hpp"

namespace arcut {
namespace {

pid_t start(const std::string& script, int out, int err) {
  const std::string prepared = "set -e -o pipefail; PATH='" ARCUT_COMMAND_FOLDER "':$PATH\n" + script;
  const pid_t child = fork();
  if (child != 0) return child;
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(out, STDOUT_FILENO);
  dup2(err, STDERR_FILENO);
  execlp("bash", "bash", "-c", prepared.c_str(), nullptr);
  _exit(127);
}

int finish(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::string drain(int descriptor) {
  std::string text;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = read(descriptor, buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return text;
}

std::string contents(std::FILE* file) {
  lseek(fileno(file), 0, SEEK_SET);
  std::string text = drain(fileno(file));
  std::fclose(file);
  return text;
}

}  // namespace

Outcome Shell::run(const std::string& script) {
  std::FILE* out = std::tmpfile();
  std::FILE* err = std::tmpfile();
  return {finish(start(script, fileno(out), fileno(err))), contents(out), contents(err)};
}

std::string Shell::ok(const std::string& script) {
  const Outcome outcome = run(script);
  EXPECT_EQ(outcome.status, 0) << script << "\n" << outcome.err;
  return outcome.out;
}

void Shell::refused(const std::string& script, int status, const std::string& cause) {
  const Outcome outcome = run(script);
  EXPECT_EQ(outcome.status, status) << script;
  EXPECT_THAT(outcome.err, HasSubstr(cause)) << script;
  EXPECT_EQ(outcome.out, "") << script;
}

std::string Shell::on_terminal(const std::string& script) {
  const int screen = posix_openpt(O_RDWR | O_NOCTTY);
  EXPECT_TRUE(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
  const int terminal = open(ptsname(screen), O_RDWR | O_NOCTTY);
  const pid_t child = start(script, terminal, terminal);
  close(terminal);
  std::string shown = drain(screen);
  close(screen);
  EXPECT_EQ(finish(child), 0) << script << "\n" << shown;
  return shown;
}

std::string Shell::songs(int rows, int seed) {
  Random random(static_cast<std::uint64_t>(seed));
  std::string csv = "tempo,loudness,key,length,happy,calm,cheery,merry\n";
  for (int r = 0; r < rows; ++r) {
    const std::array x = {random.normal(), random.normal(), random.normal(), random.normal()};
    for (const double value : x) csv += std::to_string(value) + ",";
    csv += std::string(x[0] > 0 ? "1," : "0,") + (x[1] < 0 ? "1," : "0,") +
           (random.chance(0.5) ? "1,1\n" : "0,0\n");
  }
  return csv;
}

std::string Shell::noisy_graphs(int count, int seed) {
  std::vector<GraphExample> examples;
  for (int e = 0; e < count; ++e) {
    const NoisyPicture picture = generate_noisy_picture({.width = 16, .height = 16}, 100 * seed + e);
    examples.push_back(denoising_example(picture.grey, picture.clean));
  }
  return write_graph_examples(examples);
}

std::vector<std::string> Shell::lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

void Shell::train_on_songs() {
  put("songs.csv", songs(120));
  put("more.csv", songs(80, 2));
  ok("arcut train songs.csv --labels happy,calm --ignore cheery,merry -o model.json" + kQuick);
}

}  // namespace arcut
