// An adapter reports failures by mode, so the link can drop the text of each.

#include "avif/internal.h"

void avifDiagnosticsClearError(avifDiagnostics* diag) { (void)diag; }

void avifDiagnosticsPrintf(avifDiagnostics* diag, const char* format, ...) { (void)diag, (void)format; }

int avif_no_message(char* text, size_t size, const char* format, ...) {
  (void)size, (void)format;
  return *text = 0;
}
