#pragma once

#include <string>

namespace arcut {

// The shortest text that reads back as the same finite number, in any locale.
void append_number(std::string& text, double number, char decimal = '.');
void append_number(std::string& text, float number);

}  // namespace arcut
