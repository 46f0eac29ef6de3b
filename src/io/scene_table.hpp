#pragma once

#include <toml++/toml.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sward/species.hpp"

namespace sward {

/// Reads typed values from one table of a scene. The keys that it is asked for are the known ones.
class SceneTable {
public:
    /// `table` may be null, which reads as empty. `path` is put before each key in errors.
    SceneTable(const toml::table* table, std::string path) : table_(table), path_(std::move(path)) {}

    /// Leaves `value` alone and returns false if the key is absent.
    template <class T>
    bool read(std::string_view key, T& value) {
        const toml::node* node = find(key);
        if (node != nullptr) convert(key, *node, value);
        return node != nullptr;
    }

    [[nodiscard]] bool exists() const { return table_ != nullptr; }
    /// It does not make the key a known one.
    [[nodiscard]] bool has(std::string_view key) const { return exists() && table_->contains(key); }
    SceneTable table(std::string_view key);
    std::vector<SceneTable> tables(std::string_view key);

    /// The item with a name that a key gave, or an error that lists the items' names.
    template <class Items>
    // NOLINTNEXTLINE(modernize-use-nodiscard): it is also called only for its error.
    const auto& pick(std::string_view key, const std::string& name, const Items& items,
                     const std::string& plural) const {
        std::string list;
        for (const auto& item : items) {
            if (item.name == name) return item;
            list += (list.empty() ? "\"" : ", \"") + std::string(item.name) + "\"";
        }
        refuse(key, "is \"" + name + "\", but the " + plural + " are: " + (list.empty() ? "none" : list));
    }

    /// Refuses any key that was not asked for, suggesting the nearest that was.
    void finish() const;

    [[nodiscard]] const std::string& path() const { return path_; }
    [[noreturn]] void refuse(std::string_view key, const std::string& cause) const;

private:
    const toml::node* find(std::string_view key);
    [[nodiscard]] std::vector<double> numbers(std::string_view key, const toml::node& node, std::size_t count) const;

    void convert(std::string_view key, const toml::node& node, double& value) const;
    void convert(std::string_view key, const toml::node& node, float& value) const;
    void convert(std::string_view key, const toml::node& node, std::uint32_t& value) const;
    void convert(std::string_view key, const toml::node& node, bool& value) const;
    void convert(std::string_view key, const toml::node& node, std::string& value) const;
    void convert(std::string_view key, const toml::node& node, Point2& value) const;
    void convert(std::string_view key, const toml::node& node, Point3& value) const;
    void convert(std::string_view key, const toml::node& node, Interval& value) const;
    void convert(std::string_view key, const toml::node& node, Color& value) const;
    void convert(std::string_view key, const toml::node& node, CurvePoint& value) const;
    void convert(std::string_view key, const toml::node& node, std::uint16_t& value) const;

    template <class T>
    void convert(std::string_view key, const toml::node& node, std::vector<T>& values) const {
        if (!node.is_array()) refuse(key, "must be a list");
        values.clear();
        for (const toml::node& item : *node.as_array()) {
            if (!std::is_integral_v<T> && !item.is_array())
                refuse(key, "must be a list of lists, such as [[0, 1], [1, 0]]");
            convert(key, item, values.emplace_back());
        }
    }

    const toml::table* table_;
    std::string path_;
    std::vector<std::string> known_;
};

}  // namespace sward
