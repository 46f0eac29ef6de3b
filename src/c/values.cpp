// Errors, plain values, species and weather.
#include <algorithm>

#include "c/boundary.hpp"
#include "sward/detail.hpp"
#include "sward/space.hpp"

using namespace sward;
using namespace sward::c;

namespace {

thread_local std::array<char, 1024> lastError{};

SwardStatus failure(SwardStatus status, std::string_view message) noexcept {
    lastError[message.copy(lastError.data(), lastError.size() - 1)] = '\0';
    return status;
}

/// Copies what the two languages' species have in common, in either direction.
template <class From, class To>
void copyNumbers(const From& from, To& to) {
#define SWARD_COPY(member) to.member = std::bit_cast<decltype(to.member)>(from.member);
    // clang-format off
    SWARD_COPY(height) SWARD_COPY(width) SWARD_COPY(rootColor) SWARD_COPY(tipColor) SWARD_COPY(dryColor)
    SWARD_COPY(density) SWARD_COPY(range) SWARD_COPY(tipWidth) SWARD_COPY(fullness) SWARD_COPY(lean) SWARD_COPY(droop)
    SWARD_COPY(align) SWARD_COPY(stiffness) SWARD_COPY(fold) SWARD_COPY(clumpSize) SWARD_COPY(clumping)
    SWARD_COPY(tufts) SWARD_COPY(dryness) SWARD_COPY(tint) SWARD_COPY(roundness) SWARD_COPY(translucency)
    SWARD_COPY(sheen) SWARD_COPY(selfShadow) SWARD_COPY(habitat.slope) SWARD_COPY(habitat.altitude)
    SWARD_COPY(habitat.altitudeFade) SWARD_COPY(habitat.patches) SWARD_COPY(head.ribbons) SWARD_COPY(head.length)
    SWARD_COPY(head.width) SWARD_COPY(head.spread) SWARD_COPY(head.baseColor) SWARD_COPY(recovery)
    // clang-format on
#undef SWARD_COPY
}

}  // namespace

SwardStatus c::statusOfException() noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return failure(static_cast<SwardStatus>(kSwardBadInput + static_cast<int>(error.kind())), error.what());
    } catch (const std::exception& error) {
        return failure(kSwardSystemError, error.what());
    } catch (...) {
        return failure(kSwardSystemError, "a callback threw");
    }
}

Species c::speciesOf(const SwardSpecies& from) {
    const SwardHabitat& habitat = from.habitat;
    Species to{
        .name = textOf(from.name),
        .habitat = {textOf(habitat.layer), vectorOf<CurvePoint>(habitat.curve, habitat.curveCount, "curve"),
                    textOf(habitat.cover), vectorOf<std::uint16_t>(habitat.classes, habitat.classCount, "classes")},
        .heightLayer = textOf(from.heightLayer),
        .texture = rasterOf<Color>(from.texture),
        .colorLayer = textOf(from.colorLayer),
        .head = {.colors = vectorOf<Color>(from.head.colors, from.head.colorCount, "colors")},
        .model = textOf(from.model)};
    copyNumbers(from, to);
    return to;
}

SwardSpecies c::twinOf(const Species& from) {
    const Habitat& habitat = from.habitat;
    const auto colorsOf = [](const std::vector<Color>& colors) {
        return reinterpret_cast<const SwardColor*>(colors.data());
    };
    SwardSpecies to{from.name.c_str(),
                    from.heightLayer.c_str(),
                    from.colorLayer.c_str(),
                    from.model.c_str(),
                    {habitat.layer.c_str(), reinterpret_cast<const SwardCurvePoint*>(habitat.curve.data()),
                     habitat.curve.size(), habitat.cover.c_str(), habitat.classes.data(), habitat.classes.size()},
                    {.colors = colorsOf(from.head.colors), .colorCount = from.head.colors.size()},
                    {from.texture.columns, from.texture.rows, colorsOf(from.texture.samples)}};
    copyNumbers(from, to);
    return to;
}

const char* swardVersion() {
    return SWARD_VERSION;
}

const char* swardLastError() {
    return lastError.data();
}

SwardPoint3 swardSpaceToField(SwardSpace space, SwardPoint3 host) {
    return twin(std::bit_cast<Space>(space).toField(twin(host)));
}

SwardPoint3 swardSpaceToHost(SwardSpace space, SwardPoint3 field) {
    return twin(std::bit_cast<Space>(space).toHost(twin(field)));
}

SwardSky swardDefaultSky() {
    return twin(Sky{});
}

SwardDetail swardDefaultDetail(SwardQuality quality) {
    return twin(Detail::of(twin(quality)));
}

SwardDetail swardDetailForOneSample(SwardDetail detail) {
    return twin(std::bit_cast<Detail>(detail).forOneSample());
}

SwardStatus swardDefaultSpecies(SwardSpecies* species) {
    return guarded([&] {
        static const Species kUsual;
        SWARD_GIVEN(species) = twinOf(kUsual);
    });
}

SwardStatus swardPreset(const char* name, SwardSpecies* species, size_t room, size_t* count) {
    return guarded([&] {
        static const std::vector<Preset> kPresets = presets();
        const auto preset = std::ranges::find(kPresets, textOf(name), &Preset::name);
        if (preset == kPresets.end()) Check().refuse("\"" + textOf(name) + "\"", "is not a preset");
        for (std::size_t i = 0; i < std::min(room, preset->species.size()); ++i)
            (&SWARD_GIVEN(species))[i] = twinOf(preset->species[i]);
        SWARD_GIVEN(count) = preset->species.size();
    });
}

SwardStatus swardWeatherCreate(SwardWeather** weather) {
    return create(weather, [] { return Weather(); });
}

void swardWeatherDestroy(SwardWeather* weather) {
    destroy(weather);
}

SwardStatus swardWeatherAdvance(SwardWeather* weather, const SwardSky* sky, double time) {
    return guarded([&] { SWARD_OBJECT(weather).advance(twin(SWARD_GIVEN(sky)), time); });
}

SwardStatus swardWeatherAt(const SwardWeather* weather, SwardPoint2 point, SwardPoint2* wind, float* cloudLight) {
    return guarded([&] {
        if (wind != nullptr) *wind = twin(SWARD_OBJECT(weather).windAt(twin(point)));
        if (cloudLight != nullptr) *cloudLight = SWARD_OBJECT(weather).cloudLightAt(twin(point));
    });
}
