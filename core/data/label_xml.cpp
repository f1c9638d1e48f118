// Mulan's list of labels: <labels><label name="a"><label name="b"/></label></labels>.
#include <algorithm>
#include <rapidxml/rapidxml.hpp>

#include "arcut/data/table.hpp"
#include "arcut/limits.hpp"
#include "data/text_file.hpp"

namespace arcut {
namespace {

using Node = rapidxml::xml_node<>;

std::size_t after(std::string_view text, std::string_view mark, std::size_t from) {
  const std::size_t found = text.find(mark, from);
  return found == std::string_view::npos ? text.size() : found + mark.size();
}

// The place of the ">" that ends a tag. A quote opens a value only after "=".
std::size_t end_of_tag(std::string_view text, std::size_t i) {
  for (char last = 0; i < text.size() && text[i] != '>'; ++i) {
    const char c = text[i];
    if (last == '=' && (c == '"' || c == '\'')) i = after(text, text.substr(i, 1), i + 1) - 1;
    if (!is_blank(c) && c != '\r' && c != '\n') last = c;
  }
  return i;
}

// The parser recurses, so the depth is bounded first.
void check_nesting(const TextFile& file) {
  const std::string_view text = file.text();
  std::size_t depth = 0;
  for (std::size_t i = after(text, "<", 0); i < text.size(); i = after(text, "<", i)) {
    const std::string_view tag = text.substr(i);
    if (tag.starts_with("!--")) {
      i = after(text, "-->", i + 3);
    } else if (tag.starts_with('?')) {
      i = after(text, "?>", i + 1);
    } else if (tag.starts_with('!')) {
      file.fail(tag.data(), "a label file may hold no DOCTYPE or CDATA");
    } else if (tag.starts_with('/')) {
      depth -= depth > 0 ? 1 : 0;
    } else {
      file.check_limit(tag.data(), ++depth, kMaxNesting, "levels of nesting");
      // The parser lets an element's name hold "=" and quotes, so the name is passed first.
      i = end_of_tag(text, std::min(text.size(), text.find_first_of(" \t\r\n/>?", i)));
      if (i < text.size() && text[i - 1] == '/') --depth;
    }
  }
}

bool has_name(const Node& node, std::string_view wanted) {
  const std::string_view name(node.name(), node.name_size());
  return name.substr(name.find(':') + 1) == wanted;  // past any namespace prefix
}

// Lists the <label> elements below `parent`, at any depth, in the file's order.
void collect(const Node& parent, std::vector<const Node*>& labels) {
  for (const Node* node = parent.first_node(); node != nullptr; node = node->next_sibling()) {
    if (!has_name(*node, "label")) continue;
    labels.push_back(node);
    collect(*node, labels);
  }
}

}  // namespace

std::vector<std::string> read_label_xml(std::string_view text, std::string_view name) {
  const TextFile file(text, name);
  check_nesting(file);
  std::string copy(file.text());  // the parser writes into it
  const auto in_file = [&](const char* place) {
    return file.text().data() + std::min(between(copy.data(), place).size(), copy.size());
  };
  rapidxml::xml_document<> document;
  try {
    document.parse<rapidxml::parse_validate_closing_tags | rapidxml::parse_no_data_nodes>(copy.data());
  } catch (const rapidxml::parse_error& error) {
    file.fail(in_file(error.where<char>()), std::string("this is not well-formed XML: ") + error.what());
  }
  std::vector<const Node*> labels;
  if (const Node* root = document.first_node(); root != nullptr && has_name(*root, "labels"))
    collect(*root, labels);
  if (labels.empty()) file.fail(R"(expected Mulan's <labels> with a <label name="..."> for each label)");
  file.check_limit(nullptr, labels.size(), kMaxLabels, "labels");
  std::vector<std::string> names;
  for (const Node* label : labels) {
    const auto* attribute = label->first_attribute("name");
    const std::string& found = names.emplace_back(attribute == nullptr ? "" : attribute->value());
    if (found.empty() || utf8_length(found) < found.size())
      file.fail(in_file(label->name()), "this <label> has no usable name");
  }
  return names;
}

}  // namespace arcut
