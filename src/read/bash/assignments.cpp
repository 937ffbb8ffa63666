#include "read/bash/words.h"
#include "read/text/calls.h"

namespace hbplan::bash {

void Words::assign_array(std::string_view name, const Snippet& list, bool appends) {
  Variable array = variables.change(name);
  budget_.charge(10 * array.items.size());
  if (!appends) array = {.is_associative = array.is_associative};
  for (const Command& line : parse_commands(list.text())) {
    for (const Place word : line.words) {
      const std::string_view written = text_at(list, word);
      const size_t end = skip_subscript(written, 0);
      if (end > 0 && written.substr(end).starts_with('=')) {
        const std::optional<std::string> key = key_of(name, list, {word.begin + 1, word.begin + end - 1});
        if (key) array.items[*key] = expand(list, {word.begin + end + 1, word.end});
        array.is_known = array.is_known && key;
        continue;
      }
      const bool is_one_item = written.starts_with('"') && written.find('@') == std::string_view::npos;
      for (Snippet& item : expand_list(list, word)) {
        array.is_known = array.is_known && (is_one_item || item.is_known());
        array.append(std::move(item));
      }
    }
  }
  variables.change(name) = std::move(array);
}

bool Words::assign(const Snippet& code, Place word) {
  const std::string_view text = text_at(code, word);
  const std::string_view name = text.substr(0, skip_while(text, 0, is_word_character));
  const size_t end = skip_subscript(text, name.size());
  const bool appends = text.substr(end).starts_with("+=");
  if (name.empty() || (!appends && !text.substr(end).starts_with('='))) return false;
  const Place right{word.begin + end + (appends ? 2 : 1), word.end};
  if (text_at(code, right).starts_with('(') && text.ends_with(')')) {
    assign_array(name, code.slice(right.begin + 1, right.end - 1), appends);
    return true;
  }
  Snippet value = expand(code, right);
  if (end == name.size() && !appends) {
    variables.set(name, std::move(value));
  } else if (const std::optional<std::string> key =
                 end > name.size() ? key_of(name, code, {word.begin + name.size() + 1, word.begin + end - 1})
                                   : "0") {
    // Items given one by one make an array, since none can come from the environment.
    if (variables.find(name) == nullptr && end > name.size()) variables.change(name) = {};
    Snippet& item = variables.change(name).items[*key];
    if (!appends) item = {};
    item.append(value);
  } else {
    variables.forget(name);
  }
  return true;
}

size_t Words::run_assignments(const Program& program, size_t index) {
  const std::vector<Place>& words = program.commands[index].words;
  const std::string_view keyword = program.word(index, 0);
  const bool declares =
      keyword == "export" || keyword == "local" || keyword == "readonly" || keyword == "declare";
  const std::string_view options =
      declares && program.word(index, 1).starts_with('-') ? program.word(index, 1) : "";
  size_t at = (declares ? 1 : 0) + (options.empty() ? 0 : 1);
  for (; at < words.size(); ++at) {
    const std::string_view word = program.word(index, at);
    if (options.find_first_of("aA") != std::string_view::npos) {
      variables.change(word.substr(0, word.find('='))) = {.is_associative =
                                                              options.find('A') < options.size()};
    }
    if (!assign(program.code, words[at]) && !declares) break;
  }
  return at;
}

void Words::run_builtin(std::string_view command, const std::vector<Snippet>& arguments) {
  if (command == "shift") variables.forget_arguments();
  for (const Snippet& argument : arguments) {
    const std::string_view text = argument.text();
    if (command == "let") evaluate_arithmetic(text, variables, budget_);
    const bool is_target =
        command == "printf" && arguments[0].text() == "-v" && &argument == arguments.data() + 1;
    if (is_target || command == "read" || command == "unset" || command == "mapfile" ||
        command == "readarray")
      variables.forget(text.substr(0, text.find('[')));
  }
}

}  // namespace hbplan::bash
