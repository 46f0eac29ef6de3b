#include "sward/sward.h"

const char* swardVersion(void) {
    return SWARD_VERSION;
}
