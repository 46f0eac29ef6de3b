// Turns clearings into the tree of edges that shared/clearing.glsl reads.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/cell_range.hpp"
#include "sward/clearing.hpp"

namespace sward {

using ClearingNodes = std::vector<shader::SwardClearingNode>;

/// Throws if a value is out of range.
void checkClearing(const Check& check, const Clearing& clearing);
void checkClearing(ClearingId id, const Clearing& clearing);

void appendEdges(const Clearing& clearing, ClearingNodes& edges);

inline CellRange cellsOf(const shader::SwardClearingNode& node) {
    return {node.lowCell, node.highCell + 1};
}

/// A tree of clearings, under each of which is a tree of its edges. It reuses its memory.
class ClearingTree {
public:
    void build(const std::map<ClearingId, Clearing>& clearings);

    /// With no clearings, it is a root that counts no nodes.
    [[nodiscard]] std::span<const shader::SwardClearingNode> nodes() const { return nodes_; }

private:
    /// Appends a node for some edges or clearings, and then those under it.
    void add(std::span<shader::SwardClearingNode> items);

    ClearingNodes edges_;
    ClearingNodes shapes_;  ///< Until they are added, `extent` is their first edge and `rise` how many they have.
    ClearingNodes nodes_;
};

/// Whether any edge can affect a cell.
bool isNearClearing(const shader::SwardClearingNode* tree, glm::ivec2 cell);

}  // namespace sward
