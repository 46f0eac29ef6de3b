// What model.vert hands to model.frag. The includer defines DIRECTION as `in` or `out`.
#if !defined(VISIBILITY) && !defined(DEPTH_ONLY)
#define SHADES
#endif

layout(location = 0) flat DIRECTION uvec3 cutout;
layout(location = 1) DIRECTION vec2 middleUv;
#ifdef VISIBILITY
layout(location = 2) flat DIRECTION uint fragment;
#endif
#ifdef SHADES
layout(location = 2) flat DIRECTION uvec2 meshAndTriangle;
layout(location = 3) centroid DIRECTION vec3 fromRoot;
layout(location = 4) centroid DIRECTION vec3 normal;
layout(location = 5) centroid DIRECTION vec3 tint;
layout(location = 6) centroid DIRECTION vec4 uvAndGrowth;
#endif
