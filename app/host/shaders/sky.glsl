// A sky that meets the haze at the horizon, with the clouds whose shadows cross the field.

const float kCloudAltitude = 900.0;

vec3 clearSky(SwardSky sky, vec3 direction) {
    float up = max(direction.y, 0.0);
    float towardsSun = max(dot(direction, sky.sunDirection), 0.0);
    vec3 zenith = sky.ambientColor * vec3(0.22, 0.46, 0.76);
    vec3 color = mix(zenith, swardHazeColor(sky, direction), 0.75 * exp(-7.0 * up) + 0.25 * exp(-1.8 * up));
    float glare =
        0.1 * pow(towardsSun, 60.0) + 0.4 * pow(towardsSun, 1500.0) + 8.0 * smoothstep(0.99992, 0.99997, towardsSun);
    return color + sky.sunColor * (glare * smoothstep(0.0, 0.02, up));
}

// The field's clouds with ragged edges.
float cloudDepth(SwardSky sky, vec3 position, float footprint) {
    uvec2 place = swardPlaceAt(position);
    float depth = swardCloudDepth(sky, place);
    uvec2 wave = swardFinerWave(swardFinerWave(sky.cloudWave));
    for (float height = 0.09; height > 0.02; height *= 0.55) {
        wave = swardFinerWave(wave);
        depth += height * (swardNoise(swardCloudPlace(sky, place), wave).x - 0.5) *
                 swardResolved(kSwardWaveSpan / length(vec2(ivec2(wave))), footprint);
    }
    return depth;
}

vec3 skyColor(vec3 direction) {
    SwardSky sky = swardFrame.sky;
    vec3 color = clearSky(sky, direction);
    if (sky.cloudCover == 0.0 || direction.y <= 0.0) return color;

    // The layer curves down to the horizon, and sits where it would cast the shadows that the ground has.
    float metres = kCloudAltitude / (direction.y + 0.07);
    vec3 position = direction * metres - sky.sunDirection * (kCloudAltitude / (max(sky.sunDirection.y, 0.0) + 0.07));
    float footprint = 2.0 * stage.pixelAngle * metres / (direction.y + 0.07);
    float depth = cloudDepth(sky, position + stage.viewerFromRelative, footprint);
    if (depth < -0.03) return color;

    float sunward = swardCloudDepth(sky, swardPlaceAt(position + stage.viewerFromRelative + 70.0 * sky.sunDirection));
    float lit = exp(-7.0 * max(0.4 * depth + 0.6 * sunward + 0.02, 0.0));
    float silver = 1.0 + 1.2 * pow(max(dot(direction, sky.sunDirection), 0.0), 8.0);
    vec3 cloud = sky.ambientColor * 0.7 + sky.sunColor * (0.04 + 0.27 * lit * silver);
    return mix(color, cloud, smoothstep(-0.03, 0.13, depth) * 0.92 * smoothstep(0.0, 0.16, direction.y));
}
