// One in-memory database, which lasts as long as the instance.

#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

// SQLite's own seam for a machine with no operating system. There is no file, clock or entropy.
static int no_file(sqlite3_vfs* vfs, const char* name, sqlite3_file* file, int flags, int* granted) {
  (void)vfs, (void)name, (void)flags, (void)granted;
  file->pMethods = NULL;
  return SQLITE_CANTOPEN;
}

static int no_path(sqlite3_vfs* vfs, const char* name, int size, char* path) {
  (void)vfs, (void)name, (void)size, (void)path;
  return SQLITE_CANTOPEN;
}

static int no_clock(sqlite3_vfs* vfs, double* now) {
  (void)vfs, (void)now;
  return SQLITE_ERROR;
}

// So random() gives the same numbers in every instance.
static int no_entropy(sqlite3_vfs* vfs, int size, char* bytes) {
  (void)vfs;
  memset(bytes, 0, size);
  return 0;
}

int sqlite3_os_init(void) {
  static sqlite3_vfs vfs = {.iVersion = 1, .szOsFile = sizeof(sqlite3_file), .mxPathname = 64, .zName = "none",
                            .xOpen = no_file, .xFullPathname = no_path, .xCurrentTime = no_clock, .xRandomness = no_entropy};
  return sqlite3_vfs_register(&vfs, 1);
}

int sqlite3_os_end(void) { return SQLITE_OK; }

static int add_row(void* rows, int count, char** values, char** names) {
  (void)names;
  for (int i = 0; i < count; ++i) sqlite3_str_appendf(rows, "%s%c", values[i], i + 1 < count ? '|' : '\n');
  return sqlite3_str_errcode(rows);
}

// Runs statements, and writes their rows or an error message. Returns an SQLite result code.
int query(const char* sql, char* out, size_t capacity) {
  static sqlite3* database;
  if (!database) sqlite3_open(":memory:", &database);
  sqlite3_str* const rows = sqlite3_str_new(database);
  const int code = sqlite3_exec(database, sql, add_row, rows, NULL);
  char* const text = sqlite3_str_finish(rows);
  const size_t length = snprintf(out, capacity, "%s", code ? sqlite3_errmsg(database) : text ? text : "");
  sqlite3_free(text);
  return code ? code : length < capacity ? SQLITE_OK : SQLITE_TOOBIG;
}
