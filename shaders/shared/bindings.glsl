// The numbers that shaders and pipelines must agree on.
#ifndef SWARD_BINDINGS_GLSL
#define SWARD_BINDINGS_GLSL

const uint kFieldSet = 0u;
const uint kCellsBinding = 0u;
const uint kGroundBinding = 1u;
const uint kEntriesBinding = 2u;
const uint kDirectoryBinding = 3u;
const uint kJobsBinding = 4u;
const uint kCacheBinding = 5u;
const uint kFacetsBinding = 6u;
const uint kWholeMasksBinding = 7u;
const uint kBookBinding = 8u;

// The pass that reads the host's heights has them in a set of its own.
const uint kHeightImageSet = 1u;

// The pass that changes marks has one set.
const uint kChangesBinding = 0u;
const uint kSheetBinding = 1u;
const uint kChangeGroup = 128u;

const uint kViewSet = 1u;
const uint kParamsBinding = 0u;
const uint kWorkBinding = 1u;
const uint kStartsBinding = 2u;
const uint kPosedBinding = 3u;
const uint kVisibilityBinding = 4u;
const uint kLargeBinding = 5u;
const uint kShadedBinding = 6u;
const uint kClassesBinding = 7u;
const uint kListBinding = 8u;
const uint kPosedMeshesBinding = 9u;
const uint kModelsBinding = 10u;
const uint kPlacedCellsBinding = 11u;
const uint kPlacedPagesBinding = 12u;
const uint kPatchSitesBinding = 13u;
const uint kReportBinding = 14u;
const uint kHostDepthBinding = 15u;
const uint kHardwareFragmentsBinding = 16u;
const uint kHardwareDepthBinding = 17u;

const uint kFrameSet = 2u;  // The same that hosts bind.

// In those three sets together.
const uint kStorageBuffers = 26u;

// Specialization constants.
const uint kGroupSizeId = 0u;
const uint kSamplesId = 1u;
const uint kBlendsId = 2u;
const uint kReversedDepthId = 3u;
const uint kUsesComputeId = 4u;
const uint kUsesHardwareId = 5u;
const uint kShadesId = 6u;
const uint kMeshGroundId = 7u;
const uint kHasModelsId = 8u;
const uint kMovesId = 9u;
const uint kFillsImageId = 10u;
const uint kOccludesId = 11u;
const uint kSampleMasksId = 12u;
const uint kViewIndexId = 13u;
const uint kDebugId = 14u;
const uint kDisturbedId = 15u;
const uint kCountsId = 16u;
const uint kConstantCount = 17u;

// As sward::DebugView.
const uint kDebugNone = 0u;
const uint kDebugCells = 1u;
const uint kDebugDetail = 2u;
const uint kDebugPatchCover = 3u;
const uint kDebugOverdraw = 4u;
const uint kDebugNormals = 5u;
const uint kDebugRasteriser = 6u;

#endif
