// Refuses values that are out of range, by name. NaN is in no range.
#pragma once

#include <string>
#include <string_view>

#include "sward/error.hpp"
#include "sward/types.hpp"

namespace sward {

/// No map coordinate is larger.
constexpr double kWorldLimit = 1e9;
constexpr double kHeightLimit = kAnyHeight.max;

/// Builds no string unless a value is refused, so it can run in every frame.
class Check {
public:
    /// `owner` is put before each key, and must outlive this.
    explicit Check(std::string_view owner = {}) : owner_(owner) {}

    void within(std::string_view key, double value, double least, double greatest) const;
    void within(std::string_view key, Interval value, double least, double greatest) const;
    void within(std::string_view key, Color value, double greatest) const;
    void inWorld(std::string_view key, Point3 value) const;
    void ordered(std::string_view key, const Region& value) const;
    void direction(std::string_view key, Point3 value) const;
    [[nodiscard]] std::string keyOf(std::string_view key) const { return std::string(owner_).append(key); }
    [[noreturn]] void refuse(std::string_view key, std::string_view cause) const;

private:
    std::string_view owner_;
};

}  // namespace sward
