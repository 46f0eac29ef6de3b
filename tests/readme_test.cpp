// The README's code is code that is built and run.
#include <gmock/gmock.h>

#include <algorithm>

#include "support/files.hpp"

namespace sward::test {
namespace {

TEST(Readme, ItsSnippetIsTheMinimalExamplesGrassInUnderThirtyLines) {
    const std::string readme = contentsOf(sourceFile("README.md"));
    const std::size_t first = readme.find('\n', readme.find("```cpp"));
    const std::string snippet = readme.substr(first, readme.find("\n```", first) - first);
    EXPECT_THAT(snippet, testing::HasSubstr("view.draw"));
    EXPECT_LT(std::ranges::count(snippet, '\n'), 30);
    EXPECT_THAT(contentsOf(sourceFile("examples/minimal.cpp")), testing::HasSubstr(snippet));
}

}  // namespace
}  // namespace sward::test
