// Lua's headers, and a function for each of its macros that a host calls. The parentheses keep a name from being expanded.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

static inline void(lua_pop)(lua_State* L, int count) { lua_pop(L, count); }
static inline int(lua_pcall)(lua_State* L, int arguments, int results, int handler) { return lua_pcall(L, arguments, results, handler); }
static inline void(lua_register)(lua_State* L, const char* name, lua_CFunction function) { lua_register(L, name, function); }
