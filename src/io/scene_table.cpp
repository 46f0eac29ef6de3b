#include "io/scene_table.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/check.hpp"

namespace sward {
namespace {

/// Levenshtein's.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::ranges::iota(row, 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = std::exchange(diagonal, row[j]) + (letter == b[j - 1] ? 0 : 1);
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

const toml::node* SceneTable::find(std::string_view key) {
    known_.emplace_back(key);
    return table_ == nullptr ? nullptr : table_->get(key);
}

SceneTable SceneTable::table(std::string_view key) {
    const toml::node* node = find(key);
    const std::string path = path_ + std::string(key);
    if (node != nullptr && !node->is_table()) refuse(key, "must be a table, written [" + path + "]");
    return {node == nullptr ? nullptr : node->as_table(), path + "."};
}

std::vector<SceneTable> SceneTable::tables(std::string_view key) {
    const toml::node* node = find(key);
    if (node == nullptr) return {};
    const std::string path = path_ + std::string(key);
    if (!node->is_array_of_tables() && !(node->is_array() && node->as_array()->empty()))
        refuse(key, "must be a list of tables, each written [[" + path + "]]");
    std::vector<SceneTable> tables;
    for (const toml::node& item : *node->as_array())
        tables.emplace_back(item.as_table(), path + "." + std::to_string(tables.size()) + ".");
    return tables;
}

void SceneTable::finish() const {
    if (table_ == nullptr) return;
    for (const auto& entry : *table_) {
        const std::string_view key = entry.first.str();
        if (std::ranges::find(known_, key) != known_.end()) continue;
        const std::string nearest =
            std::ranges::min(known_, {}, [&](std::string_view known) { return editDistance(key, known); });
        refuse(key, "is not a known key; did you mean \"" + nearest + "\"?");
    }
}

void SceneTable::refuse(std::string_view key, const std::string& cause) const {
    Check(path_).refuse(key, cause);
}

std::vector<double> SceneTable::numbers(std::string_view key, const toml::node& node, std::size_t count) const {
    const toml::array* array = node.as_array();
    if (array == nullptr || array->size() != count)
        refuse(key, "must be a list of " + std::to_string(count) + " numbers");
    std::vector<double> values(count);
    for (std::size_t i = 0; i < count; ++i) convert(key, (*array)[i], values[i]);
    return values;
}

void SceneTable::convert(std::string_view key, const toml::node& node, double& value) const {
    if (!node.is_number()) refuse(key, "must be a number");
    value = node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.as_floating_point()->get();
    Check(path_).within(key, value, -1e30, 1e30);
}

void SceneTable::convert(std::string_view key, const toml::node& node, float& value) const {
    double wide = 0;
    convert(key, node, wide);
    value = static_cast<float>(wide);
}

void SceneTable::convert(std::string_view key, const toml::node& node, std::uint32_t& value) const {
    double wide = 0;
    convert(key, node, wide);
    if (wide < 0 || wide > 0xffffffffU || wide != std::floor(wide))
        refuse(key, "must be a whole number from 0 to 4294967295");
    value = static_cast<std::uint32_t>(wide);
}

void SceneTable::convert(std::string_view key, const toml::node& node, bool& value) const {
    if (!node.is_boolean()) refuse(key, "must be true or false");
    value = node.as_boolean()->get();
}

void SceneTable::convert(std::string_view key, const toml::node& node, std::string& value) const {
    if (!node.is_string()) refuse(key, "must be text in quotes");
    value = node.as_string()->get();
}

void SceneTable::convert(std::string_view key, const toml::node& node, Point2& value) const {
    const std::vector<double> v = numbers(key, node, 2);
    value = {v[0], v[1]};
}

void SceneTable::convert(std::string_view key, const toml::node& node, Point3& value) const {
    const std::vector<double> v = numbers(key, node, 3);
    value = {v[0], v[1], v[2]};
}

void SceneTable::convert(std::string_view key, const toml::node& node, Interval& value) const {
    if (node.is_number()) {
        convert(key, node, value.min);
        value.max = value.min;
        return;
    }
    const std::vector<double> v = numbers(key, node, 2);
    value = {static_cast<float>(v[0]), static_cast<float>(v[1])};
}

void SceneTable::convert(std::string_view key, const toml::node& node, Color& value) const {
    const std::vector<double> v = numbers(key, node, 3);
    value = {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
}

void SceneTable::convert(std::string_view key, const toml::node& node, CurvePoint& value) const {
    const std::vector<double> v = numbers(key, node, 2);
    value = {static_cast<float>(v[0]), static_cast<float>(v[1])};
}

void SceneTable::convert(std::string_view key, const toml::node& node, std::uint16_t& value) const {
    std::uint32_t wide = 0;
    convert(key, node, wide);
    Check(path_).within(key, wide, 0, 65535);
    value = static_cast<std::uint16_t>(wide);
}

}  // namespace sward
