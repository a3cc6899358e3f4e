// Nothing refers to this file, so a linker would leave it in its archive.

__attribute__((export_name("marked"))) int under_another_name(void) { return 21; }
