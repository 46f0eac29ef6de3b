// What every call of the C interface needs: checked pointers, handles, twin structs, and no exceptions.
#pragma once

#include <bit>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/check.hpp"
#include "sward/field.hpp"
#include "sward/sky.hpp"
#include "sward/sward.h"

namespace sward::c {

/// Call it in a catch block. It notes the message for swardLastError().
SwardStatus statusOfException() noexcept;

template <class Call>
SwardStatus guarded(Call call) noexcept {
    try {
        call();
        return kSwardOk;
    } catch (...) {
        return statusOfException();
    }
}

template <class T>
T& given(T* pointer, const char* name) {
    if (pointer == nullptr) Check().refuse(name, "is null");
    return *pointer;
}
#define SWARD_GIVEN(pointer) sward::c::given(pointer, #pointer)

/// The C++ object that a handle is.
template <class Handle>
struct ObjectOf;
#define SWARD_HANDLE(Handle, Object)    \
    template <>                         \
    struct sward::c::ObjectOf<Handle> { \
        using Type = Object;            \
    }

template <class Handle>
using ObjectType = ObjectOf<Handle>::Type;

template <class Handle>
auto& objectOf(Handle* handle, const char* name) {
    using Object = ObjectType<std::remove_const_t<Handle>>;
    return given(reinterpret_cast<std::conditional_t<std::is_const_v<Handle>, const Object, Object>*>(handle), name);
}
#define SWARD_OBJECT(handle) sward::c::objectOf(handle, #handle)

template <class Handle, class Make>
SwardStatus create(Handle** result, Make make) noexcept {
    return guarded([&] {
        Handle*& handle = SWARD_GIVEN(result);
        // It is made in place, because some cannot move. NOLINTNEXTLINE(*-unhandled-exception-at-new): it is guarded.
        handle = reinterpret_cast<Handle*>(new ObjectType<Handle>(make()));
    });
}

template <class Handle>
void destroy(Handle* handle) noexcept {
    delete reinterpret_cast<ObjectType<Handle>*>(handle);
}

template <class T>
constexpr std::pair<std::size_t, std::size_t> kSizeAndAlignment{sizeof(T), alignof(T)};  // NOLINT(*-sizeof-*)

template <class A, class B>
concept LaidOutAlike = kSizeAndAlignment<A> == kSizeAndAlignment<B> && std::is_trivially_copyable_v<A>;

/// Turns into the same value in the other language. The two are laid out alike, or it does not compile.
template <class From>
struct Twin {
    const From& value;

    template <LaidOutAlike<From> To>
    operator To() const {
        return std::bit_cast<To>(value);
    }
};

template <class From>
Twin<From> twin(const From& value) {
    return {value};
}

/// An array that C code owns, as its C++ twins.
template <class To, class From>
std::span<const To> spanOf(const From* items, std::size_t count, const char* name) {
    static_assert(LaidOutAlike<To, From>);
    return {reinterpret_cast<const To*>(count == 0 ? nullptr : &given(items, name)), count};
}

template <class To, class From>
std::vector<To> vectorOf(const From* items, std::size_t count, const char* name) {
    const std::span<const To> all = spanOf<To>(items, count, name);
    return {all.begin(), all.end()};
}

template <class To, class From>
std::optional<To> optionalOf(const From* value) {
    return value == nullptr ? std::nullopt : std::optional(std::bit_cast<To>(*value));
}

template <class Sample, class From>
Raster<Sample> rasterOf(const From& raster) {
    return {raster.columns, raster.rows,
            vectorOf<Sample>(raster.samples, raster.samples == nullptr ? 0 : std::size_t{raster.columns} * raster.rows,
                             "samples")};
}

inline std::string textOf(const char* text) {
    return text == nullptr ? "" : text;
}

Species speciesOf(const SwardSpecies& species);
/// It points into its argument.
SwardSpecies twinOf(const Species& species);
Clearing clearingOf(const SwardClearing& from);
PlantSink sinkOf(SwardPlantSink sink, void* user);

}  // namespace sward::c

SWARD_HANDLE(SwardWeather, sward::Weather);
SWARD_HANDLE(SwardModel, sward::Model);
SWARD_HANDLE(SwardFieldDesc, sward::FieldDesc);
SWARD_HANDLE(SwardField, sward::Field);
