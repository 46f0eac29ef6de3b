// Scan-converts ribbon segments into the visibility buffer, for groups of kBatchSize threads. With MESHES it also takes
// triangles, as segments that end in a point, and cuts their holes.
//
// Edges are found in homogeneous coordinates, so a segment that crosses the near plane needs no new corners:
// Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates", 1997.
#ifndef SWARD_RASTER_GLSL
#define SWARD_RASTER_GLSL

#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require

#include "posed.glsl"
#include "visibility.glsl"
#ifdef MESHES
#include "mesh_texture.glsl"
#endif

layout(set = kViewSet, binding = kVisibilityBinding) restrict buffer VisibilityBuffer {
    uint64_t visibility[];
};
layout(set = kViewSet, binding = kVisibilityBinding) restrict buffer VisibilityWordsBuffer {
    uint visibilityWords[];
};
layout(set = kViewSet, binding = kLargeBinding) restrict buffer LargeBuffer {
    LargePiece largePieces[];
};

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

// The columns and bands that may hold a sample of a segment: the first of each, then those after the last.
uvec4 segmentCover(Segment segment) {
    float inset = samplePosition(0u).y;  // No sample is nearer to its pixel's edge.
    vec4 box = segmentBox(segment) + vec4(inset - 1.0, inset - 1.0, -inset, -inset);
    uvec4 pixels = uvec4(clamp(ceil(box), vec4(0.0), vec4(view.size, view.size)));
    if (pixels.x >= pixels.z || pixels.y >= pixels.w) return uvec4(0u);
    return uvec4(pixels.x, pixels.y / kBandRows, pixels.z, (pixels.w + kBandRows - 1u) / kBandRows);
}

// A segment that is ready to walk. Coordinates are from the corner of its cover, to keep them precise.
struct Span {
    vec4 slopes;  // Edge i crosses row y at x = slopes[i] * y + offsets[i].
    vec4 offsets;
    vec3 nearness;  // A plane over x and y.
    uint fragment;
    uint firstSector;
    uint columns;
    uint bands;
    uint leftEdges;  // A bit for each edge that has the segment on its right.
#ifdef MESHES
    Cutout cutout;
    uint corner;  // Its pixel: x in the low half.
    mat3 uv;      // From x, y and 1 to homogeneous texture coordinates.
#endif
};

shared Span queue[kBatchSize];
shared uint queueLength;

// Queues the part of a segment that is inside `cover`. A thread may queue one between walks.
void enqueue(Segment s, uvec4 cover, uint fragment) {
    vec2 corner = vec2(cover.x, cover.y * kBandRows);
    vec3 start = vec3(s.start.xy - corner * s.start.w, s.start.w);
    vec3 along = vec3(s.along.xy - corner * s.along.w, s.along.w);
    vec3 side = vec3(s.side.xy - corner * s.side.w, s.side.w);

    // A ray meets the segment's plane at start + v * along + u * side. These give 1, v and u, all over w.
    vec3 one = cross(along, side);
    float volume = dot(one, start);
    if (abs(volume) < 1e-20) return;
    one /= volume;
    vec3 v = cross(side, start) / volume;
    vec3 u = cross(start, along) / volume;
    vec3 width = one * s.widths.x + v * (s.widths.y - s.widths.x);

    // The ends reach a hair past the joints, so that rounding leaves no crack between segments.
    mat3x4 edges = transpose(mat4x3(v + one * 1e-4, one * 1.0001 - v, width - u, width + u));
    // A level edge is given a slope too small to matter.
    vec4 least = abs(edges[1]) * 1e-9 + 1e-30;
    bvec4 left = greaterThanEqual(edges[0], vec4(0.0));
    vec4 scale = mix(vec4(1.0), vec4(-1.0), left) / max(abs(edges[0]), least);

    // Measuring nearness from the start's keeps its slope precise when the segment is nearly edge-on.
    float base = s.start.w > s.start.z ? s.start.z / s.start.w : 1.0;
    vec3 nearness = one * (s.start.z - base * s.start.w) + v * (s.along.z - base * s.along.w) +
                    u * (s.side.z - base * s.side.w) + vec3(0.0, 0.0, base);

    uvec4 bits = mix(uvec4(0u), uvec4(1u, 2u, 4u, 8u), left);
    Span span;
    span.slopes = edges[1] * scale;
    span.offsets = edges[2] * scale;
    span.nearness = nearness;
    span.fragment = fragment;
    span.firstSector = sectorIndex(cover.x, cover.y);
    span.columns = cover.z - cover.x;
    span.bands = cover.w - cover.y;
    span.leftEdges = bits.x | bits.y | bits.z | bits.w;
#ifdef MESHES
    span.cutout = s.cutout;
    span.corner = cover.x | ((cover.y * kBandRows) << 16u);
    span.uv = mat3(vec3(s.uv[0], 1.0), vec3(s.uv[1], 0.0), vec3(s.uv[2], 0.0)) * transpose(mat3(one, v, u));
#endif
    queue[atomicAdd(queueLength, 1u)] = span;
}

// Writes one of the four sample rows of each of a span's bands.
void walk(Span span, uint lane) {
    vec2 position = kSamples == 1u ? vec2(0.5, float(lane) + 0.5) : samplePosition(lane);
    bvec4 left = notEqual(uvec4(span.leftEdges) & uvec4(1u, 2u, 4u, 8u), uvec4(0u));
    // Each edge is a bound on its own side and no bound on the other, which leaves no choices inside the loop.
    float columns = float(span.columns);
    vec4 leftSlopes = mix(vec4(0.0), span.slopes, left);
    vec4 leftOffsets = mix(vec4(0.0), span.offsets - position.x, left);
    vec4 rightSlopes = mix(span.slopes, vec4(0.0), left);
    vec4 rightOffsets = mix(span.offsets - position.x, vec4(columns), left);
    float firstNearness = span.nearness.x * position.x + span.nearness.z;
    uint row = span.firstSector * kSectorSamples + lane;
    float y = position.y;
    for (uint band = 0u; band < span.bands; ++band) {
        vec4 lefts = leftSlopes * y + leftOffsets;
        vec4 rights = rightSlopes * y + rightOffsets;
        float x = ceil(max(max(max(lefts.x, lefts.y), max(lefts.z, lefts.w)), 0.0));
        float end = min(min(min(rights.x, rights.y), min(rights.z, rights.w)), columns);
        float rowNearness = span.nearness.y * y + firstNearness;
        for (uint index = row + uint(x) * kSectorSamples; x < end; x += 1.0, index += kSectorSamples) {
            uint nearness = floatBitsToUint(span.nearness.x * x + rowNearness);
            // Between the far and near planes, and so not negative or NaN either.
            bool covered = nearness - 1u < floatBitsToUint(1.0);
#ifdef MESHES
            if (covered && span.cutout.alphas != 0u) {
                vec3 uv = span.uv * vec3(x + position.x, y, 1.0);
                covered = isLeaf(span.cutout, uv.xy / uv.z, halvesOf(span.corner) + uvec2(x, y), lane % kSamples);
            }
#endif
            if (covered && kDebug == kDebugOverdraw) {
                // The fragment's place holds a count.
                atomicAdd(visibilityWords[2u * index], 1u);
                atomicMax(visibilityWords[2u * index + 1u], nearness);
            } else if (covered) {
                atomicMax(visibility[index], pack64(uvec2(span.fragment, nearness)));
            }
        }
        row += view.size.x * kSectorSamples;
        y += float(kBandRows);
    }
}

// Every thread of the group calls this before any of them queues a segment,
void beginQueue() {
    barrier();
    if (gl_LocalInvocationIndex == 0u) queueLength = 0u;
    barrier();
}

// and this afterwards. Teams of four lanes share the queue out.
void walkQueue() {
    barrier();
    uint count = queueLength;
    for (uint i = gl_LocalInvocationIndex / kSectorSamples; i < count; i += kBatchSize / kSectorSamples) {
        walk(queue[i], gl_LocalInvocationIndex % kSectorSamples);
    }
}

// A segment that takes a team more steps than this is large: its whole group would wait for it. With four samples
// there is more other work to hide the wait behind.
#ifdef MESHES
// Crowns are dozens of cards deep, and in smaller pieces would fill the list.
const uint kLargeSteps = 400u;
const uint kPieceSteps = 256u;
#else
const uint kLargeSteps = kSamples == 1u ? 160u : 400u;
const uint kPieceSteps = kSamples == 1u ? 32u : 64u;
#endif

// Hands a segment to the large pass in pieces, if it is large. Returns the cover that is left to do here, which is
// more than nothing for a large segment only when the list is full.
uvec4 deferIfLarge(Segment segment, uvec4 cover, uint fragment) {
    uint bands = cover.w - cover.y;
    float nearest = max(min(segment.start.w, segment.start.w + segment.along.w), 1e-6);
    float thickness = 2.0 * length(segment.side.xy - vec2(cover.x, cover.y * kBandRows) * segment.side.w) / nearest;
    vec2 extent = vec2(cover.z - cover.x, bands * kBandRows);
    float bandSteps = 2.0 + min(extent.x, thickness * max(extent.x / extent.y, 1.0));
    if (float(bands) * bandSteps <= float(kLargeSteps)) return cover;

    uint pieceBands = max(uint(float(kPieceSteps) / bandSteps), 1u);
    uint pieces = (bands + pieceBands - 1u) / pieceBands;
    uint first = atomicAdd(work.largeCount, pieces);
    // This keeps the count from wrapping round.
    if (first >= view.largeCapacity) atomicMin(work.largeCount, view.largeCapacity);
    uint end = min(first + pieces, view.largeCapacity);
    for (uint i = first; i < end; ++i) {
        uint next = min(cover.y + pieceBands, cover.w);
        largePieces[i] = LargePiece(fragment, cover.y | (next << 16u));
        cover.y = next;
    }
    uvec2 groups = (uvec2(first, end) + kBatchSize - 1u) / kBatchSize;
    if (groups.x < groups.y) atomicMax(work.largeGroups.x, groups.y);
    return cover;
}

// Queues a segment here or for the large pass, and returns its first band.
uint submit(Segment segment, uint fragment) {
    uvec4 cover = segmentCover(segment);
    if (cover.y >= cover.w) return view.size.y;
    uint top = cover.y;
    cover = deferIfLarge(segment, cover, fragment);
    if (cover.y < cover.w) enqueue(segment, cover, fragment);
    return top;
}

#endif
