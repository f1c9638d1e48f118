#include <CLI/CLI.hpp>

#include "arcut/error.hpp"
#include "command.hpp"

namespace arcut::cli {
namespace {

constexpr Range kThreads{1, 1024};

// Shows an option as "--seed N", without CLI11's notes on its type and count.
class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() {
    column_width(30);
    label("Positionals", "Arguments");
    label("SUBCOMMAND", "COMMAND");
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_positional() || option->get_type_size() == 0 ? "" : " " + option->get_type_name();
  }

  // CLI11 adds a blank line of its own between groups.
  std::string make_group(std::string group, bool positional,
                         std::vector<const CLI::Option*> options) const override {
    const bool first = positional || group == "Options";
    return CLI::Formatter::make_group(std::move(group), positional, std::move(options)).substr(first ? 0 : 1);
  }
};

void add_common_options(Command& command, CommonOptions& common) {
  command.heading = "Common options";
  command.flag("--json", common.json, "Print the result as JSON");
  command.flag("-q,--quiet", common.quiet, "No progress bar and no notes; warnings still show");
  command.whole("--threads", common.threads, kThreads, "Results do not depend on it [one for each core]");
  command.add("--encoding", "NAME", "Of the data, such as windows-1252 or UTF-16 [UTF-8]",
              [&common](const std::string& typed) {
                common.encoding = typed;
                to_utf8("", typed, "");
              });
}

void declare(CLI::App& parser, const Option& option, CommonOptions& common) {
  const std::string name = option.name.substr(option.name.find(',') + 1);
  const auto set = [&option, &common, name](const std::string& typed) {
    common.typed.push_back(name);
    try {
      option.set(typed);
    } catch (const UsageError& error) {
      throw UsageError(name + " " + error.what());
    } catch (const Error& error) {
      throw UsageError(name + ": " + error.what());
    }
  };
  CLI::Option* declared = option.value.empty()
                              ? parser.add_flag_callback(option.name, [set] { set(""); })
                              : parser.add_option(option.name)->each(set)->type_name(option.value);
  declared->description(option.help)->required(option.required)->group(option.heading);
  declared->multi_option_policy(option.repeats ? CLI::MultiOptionPolicy::TakeAll
                                               : CLI::MultiOptionPolicy::Throw);
}

std::string examples_text(const std::vector<std::string>& examples) {
  return "Examples:\n  " + join(examples, "\n  ");
}

}  // namespace

void run_command_line(std::vector<Command> commands, int argc, const char* const* argv) {
  CLI::App app("Adversarial Robust Cuts: learns to label the nodes of a graph.", "arcut");
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", "arcut " ARCUT_VERSION, "Print the version");
  app.require_subcommand(0, 1);

  CommonOptions common;
  std::vector<std::string> names;
  for (Command& command : commands) {
    add_common_options(command, common);
    CLI::App* parser = app.add_subcommand(command.name, command.summary);
    parser->group("Commands")->footer(examples_text(command.examples));
    for (const Option& option : command.options) declare(*parser, option, common);
    names.push_back(command.name);
  }
  app.footer(examples_text({"arcut train songs.csv --labels happy,calm -o model.json",
                            "arcut predict model.json new-songs.csv -o moods.csv", "arcut train --help"}));

  const auto chosen = std::find(names.begin(), names.end(), argc > 1 ? argv[1] : "");
  const std::string hint = "; see arcut " + (chosen == names.end() ? "" : *chosen + " ") + "--help";
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    return OutputFile("-").write(std::string(version.what()) + "\n");
  } catch (const CLI::CallForHelp&) {
    return OutputFile("-").write(app.help());
  } catch (const CLI::ParseError& error) {
    if (chosen != names.end()) throw UsageError(error.what() + hint);
  }
  if (chosen == names.end()) throw UsageError("start with a command: " + join(names, ", ") + hint);

  Context context(common);
  commands[static_cast<std::size_t>(chosen - names.begin())].run(context);
}

}  // namespace arcut::cli
