// Writes the program's files. A file appears whole or not at all, and a failure leaves the old one as it was.
#pragma once

#include <filesystem>
#include <fstream>

namespace sward::app {

class OutputFile {
public:
    /// Throws at once if the file cannot be written, so make it before long work.
    explicit OutputFile(const std::filesystem::path& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    /// Throws if any of it could not be written. To replace several files together, finish all and then commit them.
    void finish();
    /// Puts the file in its place.
    void commit();

private:
    void check() const;

    std::filesystem::path path_;
    std::filesystem::path draft_;  ///< Empty for a device or pipe, which is written directly.
    std::ofstream out_;
};

}  // namespace sward::app
