// Binds the rulebook at SWARD_BOOK_SET and SWARD_BOOK_BINDING. Shared code reaches it through swardPages().
#ifndef SWARD_INCLUDE_RULEBOOK_GLSL
#define SWARD_INCLUDE_RULEBOOK_GLSL

#include "../../shared/rulebook.glsl"

layout(set = SWARD_BOOK_SET, binding = SWARD_BOOK_BINDING) readonly buffer SwardBookBuffer {
    SwardRules rules[kSwardSpeciesSlots];
    uint lists[kSwardSpeciesSlots * kSwardListWords];
    SwardClearingNode clearings[];
}
swardBookBuffer;

// In C++ a book is pointers to those three. GLSL cannot pass a buffer, so here it is a token.
struct SwardBook {
    uint unused;
};

const SwardBook kSwardBook = SwardBook(0u);

#define swardPages(book) swardBookBuffer

#endif
