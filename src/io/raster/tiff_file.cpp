#include "io/raster/tiff_file.hpp"

#include <cstdio>

#include "io/files.hpp"

namespace sward {
namespace {

constexpr int kHandled = 1;

int noteError(TIFF*, void* first, const char*, const char* format, va_list arguments) {
    std::array<char, 256> message{};
    std::vsnprintf(message.data(), message.size(), format, arguments);
    std::string& error = *static_cast<std::string*>(first);
    if (error.empty()) error = message.data();
    return kHandled;
}

/// libtiff only warns when a tag's values are past the end, and the tag may be the file's scale or no-data value.
int noteWarning(TIFF*, void* cutShort, const char*, const char* format, va_list) {
    if (std::string_view(format).starts_with("IO error")) *static_cast<bool*>(cutShort) = true;
    return kHandled;
}

}  // namespace

TiffFile::TiffFile(const std::filesystem::path& file) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), noteError, &error_);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), noteWarning, &cutShort_);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), static_cast<tmsize_t>(kMaxDecodedBytes));
    // Without a memory map ("m"), uncompressed strips are read straight to where they belong.
    tiff_.reset(TIFFOpenExt(file.string().c_str(), "rm", options.get()));
    if (cutShort_) refuse("it ends too soon");
    if (!tiff_) fail();
    error_.clear();
}

template <class Value>
std::span<const Value> TiffFile::list(std::uint32_t id, TIFFDataType type) const {
    const TIFFField* field = TIFFFindField(handle(), id, type);
    if (field == nullptr) return {};
    // How a tag is fetched depends on who registered it: libtiff as an unknown one, or a host that uses libgeotiff.
    const Value* values = nullptr;
    if (TIFFFieldPassCount(field) == 0) {
        if constexpr (std::is_same_v<Value, char>) {
            if (TIFFGetField(handle(), id, &values) != 0) return std::string_view(values);
        }
        return {};
    }
    const auto fetch = [&](auto count) {
        return TIFFGetField(handle(), id, &count, &values) != 0 ? std::span(values, count) : std::span<const Value>();
    };
    return TIFFFieldReadCount(field) == TIFF_VARIABLE2 ? fetch(std::uint32_t{}) : fetch(std::uint16_t{});
}

std::span<const double> TiffFile::doubles(std::uint32_t id) const {
    return list<double>(id, TIFF_DOUBLE);
}

std::span<const std::uint16_t> TiffFile::shorts(std::uint32_t id) const {
    return list<std::uint16_t>(id, TIFF_SHORT);
}

std::string TiffFile::text(std::uint32_t id) const {
    const std::span<const char> letters = list<char>(id, TIFF_ASCII);
    std::string text(letters.begin(), letters.end());
    std::erase(text, '\0');
    return text;
}

void TiffFile::fail() const {
    refuse("it is damaged, cut short or of a kind that libtiff cannot decode" + (error_.empty() ? "" : ": " + error_));
}

}  // namespace sward
