/* What Qt and the Rust extensions import from Windows 10, and Wine 8 lacks. */
#include <windows.h>

#define EXPORT __declspec(dllexport)
#define NOTHING(name) EXPORT void *name(void) { return NULL; }

#if defined(icuuc) /* Qt then knows only its own text encodings. */
NOTHING(ucnv_open) NOTHING(ucnv_close) NOTHING(ucnv_reset) NOTHING(ucnv_getName)
NOTHING(ucnv_getMaxCharSize) NOTHING(ucnv_getStandardName)
NOTHING(ucnv_countAvailable) NOTHING(ucnv_getAvailableName)
NOTHING(ucnv_toUnicode) NOTHING(ucnv_toUCountPending) NOTHING(ucnv_cbToUWriteUChars)
NOTHING(ucnv_getToUCallBack) NOTHING(ucnv_setToUCallBack) NOTHING(UCNV_TO_U_CALLBACK_SUBSTITUTE)
NOTHING(ucnv_fromUnicode) NOTHING(ucnv_fromUCountPending) NOTHING(ucnv_cbFromUWriteUChars)
NOTHING(ucnv_getFromUCallBack) NOTHING(ucnv_setFromUCallBack)
NOTHING(UCNV_FROM_U_CALLBACK_SUBSTITUTE)
#elif defined(mscms) /* No screen has a colour profile. */
NOTHING(OpenColorProfileW) NOTHING(CloseColorProfile)
NOTHING(GetColorProfileFromHandle) NOTHING(WcsCreateIccProfile)
#elif defined(bcryptprimitives)
BOOLEAN WINAPI SystemFunction036(void *buffer, ULONG size); /* RtlGenRandom */
EXPORT BOOL WINAPI ProcessPrng(BYTE *buffer, SIZE_T size) { return SystemFunction036(buffer, size); }
#endif
