// Mulan's list of labels: <labels><label name="a"><label name="b"/></label></labels>.
#include <utf8.h>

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

class LabelXml {
 public:
  explicit LabelXml(const TextFile& file) : file_(file), buffer_(file.text()) {}

  std::vector<std::string> read() {
    rapidxml::xml_document<> document;
    try {
      document.parse<rapidxml::parse_validate_closing_tags | rapidxml::parse_no_data_nodes>(buffer_.data());
    } catch (const rapidxml::parse_error& error) {
      file_.fail(in_file(error.where<char>()), std::string("this is not well-formed XML: ") + error.what());
    }
    const Node* root = document.first_node();
    if (root != nullptr && has_name(*root, "labels")) collect(*root);
    if (names_.empty()) file_.fail(R"(expected Mulan's <labels> with a <label name="..."> for each label)");
    return std::move(names_);
  }

 private:
  const char* in_file(const char* in_buffer) const {
    return file_.text().data() +
           std::min(static_cast<std::size_t>(in_buffer - buffer_.data()), buffer_.size());
  }

  void collect(const Node& parent) {  // check_nesting bounds the depth
    for (const Node* node = parent.first_node(); node != nullptr; node = node->next_sibling()) {
      if (!has_name(*node, "label")) continue;
      const auto* attribute = node->first_attribute("name");
      const std::string_view name = attribute == nullptr ? "" : attribute->value();
      if (name.empty() || !utf8::is_valid(name.begin(), name.end())) {
        file_.fail(in_file(node->name()), "this <label> has no usable name");
      }
      file_.check_limit(in_file(node->name()), names_.size() + 1, kMaxLabels, "labels");
      names_.emplace_back(name);
      collect(*node);
    }
  }

  const TextFile& file_;
  std::string buffer_;  // the parser writes into it
  std::vector<std::string> names_;
};

}  // namespace

std::vector<std::string> read_label_xml(std::string_view text, std::string_view name) {
  const TextFile file(text, name);
  check_nesting(file);
  return LabelXml(file).read();
}

}  // namespace arcut
