/* Sward's C interface. */
#ifndef SWARD_SWARD_H
#define SWARD_SWARD_H

#ifdef __cplusplus
extern "C" {
#endif

/* The library's version as "major.minor.patch". The string is static. */
const char* swardVersion(void);

#ifdef __cplusplus
}
#endif

#endif
