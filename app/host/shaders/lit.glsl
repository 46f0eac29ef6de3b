// A host's own object, under the same clouds, shadows and haze as the grass. `gloss` is from 0 to 1.
vec3 litObject(vec3 position, vec3 normal, vec3 albedo, float gloss) {
    vec3 fromViewer = position + stage.viewerFromRelative;
    SwardSky sky = swardFrame.sky;
    vec3 sun = sky.sunColor * (max(dot(normal, sky.sunDirection), 0.0) * swardCloudLightAt(fromViewer) *
                               swardShadowAt(fromViewer, normal));
    float glint = gloss * pow(max(dot(normal, normalize(sky.sunDirection - normalize(position))), 1e-4), 60.0);
    return swardHaze(sky, albedo * (sun + sky.ambientColor * (0.65 + 0.35 * normal.y)) + sun * glint, -position);
}
