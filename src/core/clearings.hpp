// Turns clearings into the tree of edges that shared/clearing.glsl reads.
#pragma once

#include <map>
#include <vector>

#include "core/cell_range.hpp"
#include "sward/clearing.hpp"

namespace sward {

using ClearingNodes = std::vector<shader::SwardClearingNode>;

/// Throws if a value is out of range.
void checkClearing(ClearingId id, const Clearing& clearing);

void appendEdges(const Clearing& clearing, ClearingNodes& edges);

inline CellRange cellsOf(const shader::SwardClearingNode& node) {
    return {node.lowCell, node.highCell + 1};
}

/// Reuses the memory of `edges` and `tree`. With no clearings, the tree is a root that counts no nodes.
void buildClearingTree(const std::map<ClearingId, Clearing>& clearings, ClearingNodes& edges, ClearingNodes& tree);

/// Whether any edge can affect a cell.
bool isNearClearing(const shader::SwardClearingNode* tree, glm::ivec2 cell);

}  // namespace sward
