// The subcommands. Each is defined in the file of its name.
#pragma once

#include "command.hpp"

namespace arcut::cli {

Command train_command();
Command predict_command();
Command eval_command();
Command cv_command();
Command inspect_command();
Command fill_command();
Command segment_command();
Command train_segment_command();
Command game_command();
Command maxflow_command();
Command compare_command();
Command table1_command();
Command table2_command();

}  // namespace arcut::cli
