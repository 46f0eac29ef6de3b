// TOML can write one table in many ways. So each edit lists the splices that might do it, and takes the first that
// parses to the document that is wanted.
#include "sward/scene_text.hpp"

#include <algorithm>
#include <sstream>

#include "io/files.hpp"
#include "io/scene_document.hpp"

namespace sward {
namespace {

struct Splice {
    std::size_t first = 0;
    std::size_t end = 0;
    std::string text;
};

/// Finds the bytes of a parsed text.
class Source {
public:
    explicit Source(const std::string& text)
        : document(parseScene(text)), newline(text.contains("\r\n") ? "\r\n" : "\n"), text_(text) {
        lines_.push_back(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (text[i] == '\n') lines_.push_back(i + 1);
        }
    }

    /// The start of a line, counted from 1, or the end of the text.
    [[nodiscard]] std::size_t lineStart(std::size_t line) const {
        return line <= lines_.size() ? lines_[std::max<std::size_t>(line, 1) - 1] : text_.size();
    }

    /// Columns count characters and not bytes.
    [[nodiscard]] std::size_t offsetOf(toml::source_position position) const {
        std::size_t offset = lineStart(position.line);
        for (std::size_t column = 1; column < position.column && offset < text_.size(); ++column) {
            for (++offset; offset < text_.size() && (text_[offset] & 0xc0) == 0x80;) ++offset;
        }
        return offset;
    }

    /// Whole lines to go before the one that starts at `offset`.
    [[nodiscard]] Splice linesAt(std::size_t offset, const std::vector<std::string>& lines) const {
        std::string text = offset > lines_.front() && text_[offset - 1] != '\n' ? newline : "";
        for (const std::string& line : lines) text += line + newline;
        return {offset, offset, text};
    }

    [[nodiscard]] Splice tableAtEnd(std::vector<std::string> lines) const {
        if (text_.size() > lines_.front()) lines.insert(lines.begin(), "");
        return linesAt(text_.size(), lines);
    }

    /// Adds an item to an inline table or list.
    void addInside(const toml::node& node, const std::string& item, std::vector<Splice>& splices) const {
        const std::size_t close = text_.find_last_of("]}", offsetOf(node.source().end) - 1);
        if (close == std::string::npos || close == 0) return;
        const std::size_t last = text_.find_last_not_of(" \t", close - 1) + 1;
        for (const char* joint : {", ", " "}) splices.push_back({last, last, joint + item});
    }

    /// Takes the first splice that gives `document` as it is now.
    [[nodiscard]] std::string spliced(const std::vector<Splice>& splices, std::string_view key) const {
        for (const Splice& splice : splices) {
            std::string text = std::string(text_).replace(splice.first, splice.end - splice.first, splice.text);
            try {
                if (toml::parse(text) == document) return text;
            } catch (const toml::parse_error&) {
                continue;
            }
        }
        refuse(std::string(key) + " is written in a way that cannot be changed here; edit the file");
    }

    toml::table document;
    std::string newline;

private:
    const std::string& text_;
    std::vector<std::size_t> lines_;
};

/// Null if there is none. An empty key is the document.
template <class Table>
auto* nodeAt(Table& document, std::string_view key) {
    std::conditional_t<std::is_const_v<Table>, const toml::node, toml::node>* node = &document;
    std::istringstream parts{std::string(key)};
    for (std::string part; node != nullptr && std::getline(parts, part, '.');) {
        const std::optional<std::size_t> index = indexIn(part);
        node = index ? toml::node_view(node)[*index].node() : toml::node_view(node)[part].node();
    }
    return node;
}

std::string_view parentOf(std::string_view key) {
    const std::size_t dot = key.rfind('.');
    return key.substr(0, dot == std::string_view::npos ? 0 : dot);
}

/// The rest of a key after one of its parents.
std::string below(std::string_view parent, std::string_view key) {
    return std::string(key.substr(parent.empty() ? 0 : parent.size() + 1));
}

/// The last line of a table's header and own values, or with `deep` of all that it holds.
std::size_t lastLineOf(const toml::node& node, bool deep) {  // NOLINT(misc-no-recursion)
    const toml::table* table = node.as_table();
    std::size_t line = table == nullptr || table->is_inline() ? node.source().end.line : node.source().begin.line;
    if (table == nullptr) return line;
    for (const auto& [key, value] : *table) {
        const bool nested = value.is_array_of_tables() || (value.is_table() && !value.as_table()->is_inline());
        if (deep || !nested) line = std::max(line, lastLineOf(value, deep));
    }
    return line;
}

/// The ways to add a key that is not there: inside each of its parents, after their lines, or in a new table.
std::vector<Splice> additionsOf(const Source& source, std::string_view key, const std::string& value) {
    std::vector<Splice> splices;
    const std::string_view own = parentOf(key);
    const Splice header = source.tableAtEnd({"[" + std::string(own) + "]", below(own, key) + " = " + value});
    std::vector<std::size_t> lines;
    for (std::string_view parent = own;; parent = parentOf(parent)) {
        const toml::node* node = nodeAt(source.document, parent);
        if (node != nullptr && node->is_table()) {
            const std::string line = below(parent, key) + " = " + value;
            if (node->as_table()->is_inline()) source.addInside(*node, line, splices);
            lines.push_back(lastLineOf(*node, false));
            if (parent.empty()) lines.push_back(0);
            for (const std::size_t after : lines)
                splices.push_back(source.linesAt(source.lineStart(after + 1), {line}));
        }
        if (parent.empty()) return splices;
        if (parent == own) splices.push_back(header);
    }
}

void eraseNode(toml::table& document, std::string_view key) {
    toml::node& parent = *nodeAt(document, parentOf(key));
    const std::string last = below(parentOf(key), key);
    if (toml::array* list = parent.as_array()) {
        list->erase(list->cbegin() + static_cast<std::ptrdiff_t>(indexIn(last).value_or(0)));
    } else {
        parent.as_table()->erase(last);
    }
}

using Strings = std::vector<const toml::value<std::string>*>;

void listStrings(const toml::node& node, Strings& strings) {  // NOLINT(misc-no-recursion)
    if (node.is_string()) strings.push_back(node.as_string());
    if (const toml::array* list = node.as_array()) {
        for (const toml::node& item : *list) listStrings(item, strings);
    }
    if (const toml::table* table = node.as_table()) {
        for (const auto& entry : *table) listStrings(entry.second, strings);
    }
}

/// The comments among the bytes of a node, each on a line of its own.
std::string commentsIn(const Source& source, const toml::node& node, std::string text, std::size_t first,
                       std::size_t end) {
    Strings strings;
    listStrings(node, strings);
    for (const auto* string : strings) {
        const std::size_t begin = source.offsetOf(string->source().begin);
        std::fill_n(&text[begin], source.offsetOf(string->source().end) - begin, ' ');
    }
    std::string comments;
    std::istringstream lines(text.substr(first, end - first));
    for (std::string line; std::getline(lines, line);) {
        if (const std::size_t hash = line.find('#'); hash != std::string::npos) comments += line.substr(hash) + "\n";
    }
    return comments;
}

}  // namespace

SceneText::SceneText(std::string text) : text_(std::move(text)) {
    parseScene(text_);
}

SceneText SceneText::read(const std::filesystem::path& file) {
    return aboutFile(file, [&] { return SceneText(readSceneFile(file)); });
}

std::size_t SceneText::count(std::string_view key) const {
    const toml::table document = parseScene(text_);
    const toml::node* node = nodeAt(document, key);
    return node != nullptr && node->is_array() ? node->as_array()->size() : 0;
}

std::optional<std::string> SceneText::stringAt(std::string_view key) const {
    const toml::table document = parseScene(text_);
    return toml::node_view(nodeAt(document, key)).value_exact<std::string>();
}

std::vector<std::filesystem::path> SceneText::files(const std::filesystem::path& folder) const {
    const toml::table document = parseScene(text_);
    Strings strings;
    listStrings(document, strings);
    std::vector<std::filesystem::path> files;
    for (const auto* string : strings) {
        const std::string& name = string->get();
        std::error_code absent;
        if (name.contains('.') && is_regular_file(findFile(folder, name), absent))
            files.push_back(findFile(folder, name));
    }
    return files;
}

void SceneText::set(std::string_view key, std::string_view value) {
    Source source(text_);
    std::vector<Splice> splices;
    if (const toml::node* node = nodeAt(source.document, key)) {
        splices.push_back(
            {source.offsetOf(node->source().begin), source.offsetOf(node->source().end), std::string(value)});
    } else {
        splices = additionsOf(source, key, std::string(value));
    }
    applyOverride(source.document, std::string(key) + "=" + std::string(value));
    text_ = source.spliced(splices, key);
}

void SceneText::apply(const std::string& setting) {
    toml::table document = parseScene(text_);
    applyOverride(document, setting);
    const std::string key = setting.substr(0, setting.find('='));
    SceneText edited = *this;
    const std::string_view list = parentOf(parentOf(key));
    if (!list.empty() && indexIn(below(list, parentOf(key))) == count(list)) edited.append(list, {});
    const toml::node* value = nodeAt(document, key);
    edited.set(key, value->is_string() ? SceneText::quoted(value->as_string()->get()) : setting.substr(key.size() + 1));
    *this = std::move(edited);
}

void SceneText::append(std::string_view key, const std::vector<std::string>& lines) {
    Source source(text_);
    std::vector<std::string> table{"[[" + std::string(key) + "]]"};
    table.insert(table.end(), lines.begin(), lines.end());
    const std::string item = "{ " + listOf(lines) + " }";
    std::vector<Splice> splices{source.tableAtEnd(table)};
    if (const toml::node* list = nodeAt(source.document, key)) {
        source.addInside(*list, item, splices);
    } else {
        std::ranges::move(additionsOf(source, key, "[" + item + "]"), std::back_inserter(splices));
    }
    applyOverride(source.document, std::string(key) + "." + std::to_string(count(key)) + "=" + item);
    text_ = source.spliced(splices, key);
}

void SceneText::erase(std::string_view key) {
    Source source(text_);
    const toml::node* node = nodeAt(source.document, key);
    if (node == nullptr) return;
    const std::size_t line = node->source().begin.line;
    const std::size_t end = source.offsetOf(node->source().end);
    const toml::table* parent = nodeAt(source.document, parentOf(key))->as_table();
    const std::size_t first = source.offsetOf(
        (parent != nullptr ? parent->find(below(parentOf(key), key))->first.source() : node->source()).begin);
    const std::size_t afterLines = source.lineStart(lastLineOf(*node, true) + 1);
    const std::string comments = commentsIn(source, *node, text_, source.lineStart(line), afterLines);
    // Inside a list or an inline table, a comma goes with it.
    const std::size_t next = std::min(text_.find_first_not_of(" \t,", end), text_.size());
    const std::size_t before = first == 0 ? 0 : text_.find_last_not_of(" \t,", first - 1) + 1;
    const std::vector<Splice> splices{
        {source.lineStart(line), afterLines, comments}, {first, next, ""}, {before, end, ""}};

    eraseNode(source.document, key);
    // A list that was only its headers has gone with the last of them.
    const toml::array* list = nodeAt(source.document, parentOf(key))->as_array();
    if (list != nullptr && list->empty() && text_[first] == '[') eraseNode(source.document, parentOf(key));
    text_ = source.spliced(splices, key);
}

std::string SceneText::quoted(std::string_view text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value<std::string>(std::string(text)), toml::format_flags::allow_unicode_strings);
    return out.str();
}

}  // namespace sward
