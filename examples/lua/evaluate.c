#include <stdio.h>

#include "lauxlib.h"
#include "lualib.h"

// Runs a script in a new interpreter, and writes what it returns or its error. Returns Lua's status, which is 0 for success.
int evaluate(const char* script, char* result, size_t capacity) {
  lua_State* const lua = luaL_newstate();
  if (!lua) return LUA_ERRMEM;
  luaL_openlibs(lua);
  int status = luaL_loadstring(lua, script);
  if (status == LUA_OK) status = lua_pcall(lua, 0, 1, 0);
  snprintf(result, capacity, "%s", lua_isstring(lua, -1) ? lua_tostring(lua, -1) : luaL_typename(lua, -1));
  lua_close(lua);
  return status;
}
