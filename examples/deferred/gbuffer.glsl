layout(location = 0) out vec4 albedoAndTranslucency;
layout(location = 1) out vec4 normalAndOcclusion;
layout(location = 2) out vec4 positionAndSunOcclusion;
layout(location = 3) out vec4 motionAndRoughness;
