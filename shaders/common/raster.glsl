// Scan-converts ribbon segments into the visibility buffer, for groups of kBatchSize threads. With MESHES it also takes
// triangles, as segments that end in a point, and cuts their holes. NARROW needs no 64-bit atomics. The includer
// defines TEAM.
//
// Edges are found in homogeneous coordinates, so a segment that crosses the near plane needs no new corners:
// Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates", 1997.
#ifndef SWARD_RASTER_GLSL
#define SWARD_RASTER_GLSL

#ifndef NARROW
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#endif

#include "posed.glsl"
#include "visibility.glsl"
#ifdef MESHES
#include "mesh_texture.glsl"
#endif

#ifdef NARROW
layout(push_constant) uniform Push {
    uint sweep;
};
#else
const uint sweep = kNearnessSweep;
layout(set = kViewSet, binding = kVisibilityBinding) restrict buffer VisibilityBuffer {
    uint64_t visibility[];
};
#endif
layout(set = kViewSet, binding = kVisibilityBinding) restrict buffer VisibilityWordsBuffer {
    uint visibilityWords[];
};
layout(set = kViewSet, binding = kLargeBinding) restrict buffer LargeBuffer {
    LargePiece largePieces[];
};

// Only that one counts or lists anything.
bool isFirstSweep() {
    return sweep == kNearnessSweep;
}

void writeSample(uint index, uint fragment, uint nearness) {
    if (kCounts && isFirstSweep()) atomicAdd(work.tallies[tallyIndex()].census.samplesCovered, 1u);
    if (kDebug == kDebugOverdraw) {
        // The fragment's place holds a count.
        if (isFirstSweep()) atomicAdd(visibilityWords[2u * index], 1u);
        atomicMax(visibilityWords[2u * index + 1u], nearness);
        return;
    }
#ifdef NARROW
    if (isFirstSweep()) {
        atomicMax(visibilityWords[2u * index + 1u], nearness);
    } else if (nearness != 0u && visibilityWords[2u * index + 1u] == nearness) {
        atomicMax(visibilityWords[2u * index], fragment);
    }
#else
    atomicMax(visibility[index], pack64(uvec2(fragment, nearness)));
#endif
}

// A ribbon's vectors in homogeneous screen space.
struct ScreenRibbon {
    vec4 root;
    vec4 tip;
    vec4 bow;
    vec4 side;  // Half the width.
    vec4 profile;
};

ScreenRibbon project(Posed blade) {
    Ribbon ribbon = straddling(blade.ribbon);
    mat4 m = view.screenFromLocal;
    return ScreenRibbon(m * vec4(ribbon.root, 1.0), m * vec4(ribbon.tip, 0.0), m * vec4(ribbon.bow, 0.0),
                        m * vec4(ribbon.side * ribbon.halfWidth, 0.0), swardLook(blade.shading.look).profile);
}

struct Segment {
    vec4 start;
    vec4 along;
    vec4 side;
    vec2 widths;  // At the start and the end, in sides.
#ifdef MESHES
    Cutout cutout;
    mat3x2 uv;  // Of the start, along and side.
#endif
};

Segment segmentOf(ScreenRibbon ribbon, float first, float last) {
    Segment segment;
    segment.start = ribbon.root + (ribbon.tip + ribbon.bow * (2.0 - 2.0 * first)) * first;
    segment.along = (ribbon.tip + ribbon.bow * (2.0 - 2.0 * (first + last))) * (last - first);
    segment.side = ribbon.side;
    segment.widths = vec2(profileWidth(ribbon.profile, first), profileWidth(ribbon.profile, last));
#ifdef MESHES
    segment.cutout = kUncut;
    segment.uv = mat3x2(0.0);
#endif
    return segment;
}

#ifdef MESHES
// Returns whether a triangle can be seen.
bool triangleSegment(uint number, out Segment segment) {
    DrawnTriangle drawn;
    if (!findTriangle(number, drawn)) return false;
    PosedMesh mesh = posedMeshes[drawn.mesh];
    MeshTriangle triangle = meshTriangles[drawn.triangle];
    MeshPose pose = poseOf(mesh);
    MeshPoint a = posedVertex(pose, triangle.corners.x);
    MeshPoint b = posedVertex(pose, triangle.corners.y);
    MeshPoint c = posedVertex(pose, triangle.corners.z);
    vec3 side = 0.5 * (b.fromRoot - a.fromRoot);
    vec3 start = a.fromRoot + side;
    vec3 along = c.fromRoot - start;
    if ((triangle.surface & kSolidTriangle) != 0u && dot(cross(side, along), towardsEye(mesh.root + start)) < 0.0)
        return false;

    mat4 m = view.screenFromLocal;
    vec2 uvSide = 0.5 * (b.uv - a.uv);
    // Its sides reach a hair past its edges, so that rounding leaves no crack between triangles.
    segment = Segment(m * vec4(mesh.root, 1.0) + m * vec4(start, 0.0), m * vec4(along, 0.0), m * vec4(side, 0.0),
                      vec2(1.0002, 0.0002), cutoutOf(mesh, drawn, mesh.root + a.fromRoot),
                      mat3x2(a.uv + uvSide, c.uv - a.uv - uvSide, uvSide));
    return true;
}
#endif

// A box on screen is its least x and y, then its greatest.
vec4 including(vec4 box, vec4 point) {
    vec2 p = point.xy / point.w;
    return vec4(min(box.xy, p), max(box.zw, p));
}

// Adds an edge's first corner, and the point where it crosses the near plane.
vec4 includingClipped(vec4 box, vec4 a, vec4 b) {
    float aInside = a.w - a.z;
    float bInside = b.w - b.z;
    if (aInside >= 0.0) box = including(box, a);
    if ((aInside >= 0.0) != (bInside >= 0.0)) box = including(box, mix(a, b, aInside / (aInside - bInside)));
    return box;
}

vec4 segmentBox(Segment s) {
    vec4 a = s.start - s.side * s.widths.x;
    vec4 b = s.start + s.side * s.widths.x;
    vec4 c = s.start + s.along + s.side * s.widths.y;
    vec4 d = s.start + s.along - s.side * s.widths.y;
    vec4 box = vec4(1e30, 1e30, -1e30, -1e30);
    if (min(min(a.w - a.z, b.w - b.z), min(c.w - c.z, d.w - d.z)) >= 0.0) {
        return including(including(including(including(box, a), b), c), d);
    }
    return includingClipped(includingClipped(includingClipped(includingClipped(box, a, b), b, c), c, d), d, a);
}

// The columns and rows of samples that a segment may cover: the first of each, then those after the last.
uvec4 segmentCover(Segment segment) {
    float inset = samplePosition(0u).y;  // No sample is nearer to its pixel's edge.
    vec2 scale = vec2(1.0, kSamples);
    vec4 box = segmentBox(segment) * scale.xyxy + vec4(inset - 1.0, -0.5, -inset, -0.5);
    uvec4 cover = uvec4(clamp(ceil(box), vec4(0.0), vec4(view.size.xyxy) * scale.xyxy));
    return cover.x < cover.z ? cover : uvec4(0u);
}

vec2 cornerOf(uvec4 cover) {
    return vec2(cover.xy) / vec2(1.0, kSamples);
}

// A segment that is ready to walk. Coordinates are from the corner of its cover, to keep them precise.
// Shared memory limits how many groups a GPU runs at once, so this is no larger than it must be.
struct Span {
    vec4 slopes;  // Edge i crosses row y at x = slopes[i] * y + offsets[i].
    vec4 offsets;
    vec3 nearness;  // A plane over x and y.
    uint fragment;
    uint corner;  // Its column in the low half, and its row in the high.
    uint firstRow;
    uint endRow;
    uint columns;  // Above a bit for each edge that has the segment on its right.
#ifdef MESHES
    Cutout cutout;
    mat3 uv;  // From x, y and 1 to homogeneous texture coordinates.
#endif
};

shared Span queue[kBatchSize];
shared uint queueLengths[kMaxSegments];  // A group may fill and walk the queue so many times.

// Queues some of the rows of a segment's cover: the first, and the one after the last. A thread may queue one segment
// in each round.
void enqueue(uint round, Segment s, uvec4 cover, uvec2 rows, uint fragment) {
    vec2 corner = cornerOf(cover);
    vec3 start = vec3(s.start.xy - corner * s.start.w, s.start.w);
    vec3 along = vec3(s.along.xy - corner * s.along.w, s.along.w);
    vec3 side = vec3(s.side.xy - corner * s.side.w, s.side.w);

    // A ray meets the segment's plane at start + v * along + u * side. These give 1, v and u, all over w.
    vec3 one = cross(along, side);
    float volume = dot(one, start);
    if (abs(volume) < 1e-20) return;
    float perVolume = 1.0 / volume;
    one *= perVolume;
    vec3 v = cross(side, start) * perVolume;
    vec3 u = cross(start, along) * perVolume;
    vec3 width = one * s.widths.x + v * (s.widths.y - s.widths.x);

    // The ends reach a hair past the joints, so that rounding leaves no crack between segments.
    mat3x4 edges = transpose(mat4x3(v + one * 1e-4, width - u, one * 1.0001 - v, width + u));
    // A level edge is given a slope too small to matter.
    bvec4 left = greaterThanEqual(edges[0], vec4(0.0));
    vec4 scale = mix(vec4(1.0), vec4(-1.0), left) / max(abs(edges[0]), abs(edges[1]) * 1e-9 + 1e-30);
    uint slot = atomicAdd(queueLengths[round], 1u);
    queue[slot].slopes = edges[1] * scale;
    queue[slot].offsets = edges[2] * scale;
    queue[slot].columns = ((cover.z - cover.x) << 4u) | bitsOf(left);

    // Measuring nearness from the start's keeps its slope precise when the segment is nearly edge-on.
    float base = s.start.w > s.start.z ? s.start.z / s.start.w : 1.0;
    queue[slot].nearness = one * (s.start.z - base * s.start.w) + v * (s.along.z - base * s.along.w) +
                           u * (s.side.z - base * s.side.w) + vec3(0.0, 0.0, base);
    queue[slot].fragment = fragment;
    queue[slot].corner = cover.x | (cover.y << 16u);
    queue[slot].firstRow = rows.x;
    queue[slot].endRow = rows.y;
#ifdef MESHES
    queue[slot].cutout = s.cutout;
    queue[slot].uv = mat3(vec3(s.uv[0], 1.0), vec3(s.uv[1], 0.0), vec3(s.uv[2], 0.0)) * transpose(mat3(one, v, u));
#endif
}

// The lanes that walk a span together, a row to each.
const uint kTeam = TEAM;

void walk(uint slot, uint lane) {
    uvec2 corner = halvesOf(queue[slot].corner);
    uint row = queue[slot].firstRow + lane;
    uint endRow = queue[slot].endRow;
    float inPixel = samplePosition(row % 4u).x;
    bvec4 left = notEqual(uvec4(queue[slot].columns) & uvec4(1u, 2u, 4u, 8u), uvec4(0u));
    // Each edge is a bound on its own side and no bound on the other, which leaves no choices inside the loop.
    float columns = float(queue[slot].columns >> 4u);
    vec4 leftSlopes = mix(vec4(0.0), queue[slot].slopes, left);
    vec4 leftOffsets = mix(vec4(0.0), queue[slot].offsets - inPixel, left);
    vec4 rightSlopes = mix(queue[slot].slopes, vec4(0.0), left);
    vec4 rightOffsets = mix(queue[slot].offsets - inPixel, vec4(columns), left);
    vec3 plane = queue[slot].nearness;
    plane.z += plane.x * inPixel;
    uint fragment = queue[slot].fragment;
#ifdef MESHES
    Cutout cutout = queue[slot].cutout;
    mat3 uvFromScreen = queue[slot].uv;
#endif
    uint rowStart = sampleIndex(corner.x, row);
    for (float y = (float(row - corner.y) + 0.5) / float(kSamples); row < endRow; y += float(kTeam) / float(kSamples)) {
        // Only bounds that are not negative matter, and their bits sort as they do. That is quicker.
        ivec4 lefts = floatBitsToInt(leftSlopes * y + leftOffsets);
        ivec4 rights = floatBitsToInt(rightSlopes * y + rightOffsets);
        float x = ceil(intBitsToFloat(max(max(max(max(lefts.x, lefts.y), lefts.z), lefts.w), 0)));
        float end = intBitsToFloat(min(min(min(min(rights.x, rights.y), rights.z), rights.w), floatBitsToInt(columns)));
        float rowNearness = plane.y * y + plane.z;
        for (uint index = rowStart + uint(x) * kRunRows; x < end; x += 1.0, index += kRunRows) {
            uint nearness = floatBitsToUint(plane.x * x + rowNearness);
            // Between the far and near planes, and so not negative or NaN either.
            bool covered = nearness <= floatBitsToUint(1.0);
#ifdef MESHES
            if (covered && cutout.alphas != 0u) {
                vec3 uv = uvFromScreen * vec3(x + inPixel, y, 1.0);
                covered = isLeaf(cutout, uv.xy / uv.z, uvec2(corner.x + uint(x), row / kSamples), row % kSamples);
            }
#endif
            if (covered) writeSample(index, fragment, nearness);
        }
        row += kTeam;
        rowStart = kTeam >= kRunRows ? rowStart + kTeam * view.size.x : sampleIndex(corner.x, row);
    }
}

// Every thread of the group calls this, and then waits at a barrier, before the first round,
void clearQueue() {
    if (gl_LocalInvocationIndex < kMaxSegments) queueLengths[gl_LocalInvocationIndex] = 0u;
}

// and this after each. Another barrier must come before the next.
void walkQueue(uint round) {
    barrier();
    uint count = queueLengths[round];
    for (uint i = gl_LocalInvocationIndex / kTeam; i < count; i += kBatchSize / kTeam)
        walk(i, gl_LocalInvocationIndex % kTeam);
}

// A segment whose rows take more steps than this is large: its whole group would wait for it. With four samples
// there is more other work to hide the wait behind. A piece of one takes a team about kPieceSteps.
#ifdef MESHES
// Crowns are dozens of cards deep, and in smaller pieces would fill the list.
const uint kLargeSteps = 1600u;
const uint kPieceSteps = 256u;
#else
const uint kLargeSteps = kSamples == 1u ? 640u : 1600u;
const uint kPieceSteps = 32u;
#endif

// The large pass's teams are as long as a run, and each takes this many pieces.
const uint kPiecesPerGroup = 4u * kBatchSize / kRunRows;

// No picture may take so long that the GPU is reset. So once the list is full, large segments may cover it this many
// times over, and the rest are left out. Groups start from the eye, so those are mostly hidden.
const uint kMostOverdraw = 256u;
const uint kOverflowSteps = 1024u;
const uint kLeastOverflow = 1u << 16u;

bool affordsOverflow(float steps) {
    uint most = max(view.size.x * view.size.y / (kOverflowSteps / kMostOverdraw / kSamples), kLeastOverflow);
    if (atomicAdd(work.overflow[isFirstSweep() ? 0 : 1], uint(steps) / kOverflowSteps + 1u) < most) return true;
    // This keeps the count from wrapping round.
    atomicMin(work.overflow[isFirstSweep() ? 0 : 1], most);
    if (isFirstSweep()) atomicAdd(work.counters.segmentsRefused, 1u);
    return false;
}

// Hands a segment to the large pass in pieces, if it is large. Returns the first of the rows that are left to do here,
// of which a large segment has any only when the list is full.
uint deferIfLarge(Segment segment, uvec4 cover, uint fragment) {
    uvec2 extent = cover.zw - cover.xy;
    if (extent.y * (extent.x + 2u) <= kLargeSteps) return cover.y;
    float nearest = max(min(segment.start.w, segment.start.w + segment.along.w), 1e-6);
    float thickness = 2.0 * length(segment.side.xy - cornerOf(cover) * segment.side.w) / nearest;
    float rowSteps = 2.0 + min(float(extent.x), thickness * max(float(extent.x * kSamples) / float(extent.y), 1.0));
    if (float(extent.y) * rowSteps <= float(kLargeSteps)) return cover.y;
    if (!isFirstSweep())
        return work.largeCount >= view.largeCapacity && affordsOverflow(float(extent.y) * rowSteps) ? cover.y : cover.w;

    uint pieceRows = max(uint(float(kPieceSteps) / rowSteps), 1u) * kRunRows;
    // Pieces after the first start on a run.
    uint next = cover.y & ~(kRunRows - 1u);
    uint pieces = (cover.w - next + pieceRows - 1u) / pieceRows;
    uint first = atomicAdd(work.largeCount, pieces);
    // This keeps the count from wrapping round.
    if (first >= view.largeCapacity) atomicMin(work.largeCount, view.largeCapacity);
    uint end = min(first + pieces, view.largeCapacity);
    for (uint i = first; i < end; ++i) {
        next = min(next + pieceRows, cover.w);
        largePieces[i] = LargePiece(fragment, cover.y | ((next - cover.y) << 16u));
        cover.y = next;
    }
    uvec2 groups = (uvec2(first, end) + kPiecesPerGroup - 1u) / kPiecesPerGroup;
    if (groups.x < groups.y) atomicMax(work.largeGroups.x, groups.y);
    return cover.y == cover.w || affordsOverflow(float(cover.w - cover.y) * rowSteps) ? cover.y : cover.w;
}

// Queues a segment here or for the large pass, and returns its first row of samples. It may leave out the share at its
// start that is `hidden`.
uint submit(uint round, Segment segment, float hidden, uint fragment) {
    Segment seen = segment;
    seen.start += segment.along * hidden;
    seen.along *= 1.0 - hidden;
    seen.widths.x = mix(segment.widths.x, segment.widths.y, hidden);
    uvec4 cover = segmentCover(seen);
    if (cover.y >= cover.w) return kNoRow;
    uint left = deferIfLarge(segment, cover, fragment);
    if (left < cover.w) enqueue(round, segment, cover, uvec2(left, cover.w), fragment);
    return cover.y;
}

#endif
