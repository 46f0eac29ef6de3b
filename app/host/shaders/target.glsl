// MULTISAMPLED says what kind the stage's target is.
#ifdef MULTISAMPLED
#define TargetSampler sampler2DMS
#define targetSize(target) textureSize(target)
#else
#define TargetSampler sampler2D
#define targetSize(target) textureSize(target, 0)
#endif
