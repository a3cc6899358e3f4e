// In C++, which the headers must suit too.

#include <cmath>
#include <string>

#include "test/native/awkward_library.h"
#include "test/native/overread_library.h"
#include "test/native/shout.h"
#include "test/native/src/check.h"

namespace {

// The output, or else the error's message.
std::string Shout(const std::string& input, const shout_options* options, wasm_native_status want, wasm_native_error* error) {
  wasm_native_buffer output;
  CHECK(shout_render(input.data(), input.size(), options, &output, error) == want);
  CHECK(!output.data == (want != WASM_NATIVE_OK));
  const std::string text = want ? std::string(error->message) : std::string(output.data, output.data + output.size);
  free(output.data);
  return text;
}

void OneCall() {
  wasm_native_error error;
  CHECK(Shout("hé", nullptr, WASM_NATIVE_OK, nullptr) == "Hé!");
  shout_options options = shout_default_options();
  CHECK(Shout("a", &options, WASM_NATIVE_OK, &error) == "A!");
  options.marks = -1;
  options.loudness = 1.5f;
  CHECK(Shout("a", &options, WASM_NATIVE_OK, &error) == "A!!");
  options.loudness = 0.5f;
  CHECK(Shout("", &options, WASM_NATIVE_OK, &error).empty());

  CHECK(Shout("r2", nullptr, WASM_NATIVE_REJECTED, &error) == "rejected as digit at byte 1: digits cannot be shouted");
  CHECK(error.rejection == SHOUT_REJECT_DIGIT && error.rejection_name == std::string("digit") && error.offset == 1);
  CHECK(Shout(std::string(SHOUT_INPUT_CAPACITY + 1, 'a'), nullptr, WASM_NATIVE_INPUT_TOO_LONG, &error) ==
        "the input is 17 bytes, but the component takes at most 16");
  CHECK(!error.rejection && !error.rejection_name);

  for (const char* bad : {"\x80", "\xc3", "\xc3(", "\xc0\xaf", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xf8\x90\x80\x80"}) {
    Shout(bad, nullptr, WASM_NATIVE_INPUT_NOT_UTF8, &error);
  }
  for (const char* good : {"\xe0\xa0\x80", "\xed\x9f\xbf", "\xf4\x8f\xbf\xbf"}) Shout(good, nullptr, WASM_NATIVE_OK, &error);
}

void AnOptionOutOfRangeIsRefused() {
  wasm_native_error error;
  for (const int64_t marks : {INT64_C(-2), INT64_C(4), INT64_C(1) << 32}) {
    shout_options options = shout_default_options();
    options.marks = marks;
    CHECK(Shout("a", &options, WASM_NATIVE_OUT_OF_RANGE, &error) == "marks is out of range: it is an i64 from -1 to 3; by default 1");
  }
  for (const float loudness : {-0.1f, 1.6f, NAN}) {
    shout_options options = shout_default_options();
    options.loudness = loudness;
    Shout("a", &options, WASM_NATIVE_OUT_OF_RANGE, &error);
  }
  CHECK(!wasm_native_is_trap(WASM_NATIVE_OUT_OF_RANGE));
}

void AnEarlierInputIsGone() {
  overread_instance* instance;
  wasm_native_view view;
  CHECK(!overread_new(&instance) && !overread_render_view(instance, "password", 8, nullptr, &view, nullptr));
  CHECK(!overread_render_view(instance, "hi", 2, nullptr, &view, nullptr));
  CHECK(std::string(view.data, view.data + view.size) == "hi" + std::string(6, 0));
  CHECK(overread_render_view(instance, "too long!", 9, nullptr, &view, nullptr) && !view.data && !view.size);
  overread_free(instance);
}

void AnInstanceOutlivesARejection() {
  shout_instance* instance;
  wasm_native_view view;
  CHECK(!shout_new(&instance) && shout_render_view(instance, "1", 1, nullptr, &view, nullptr) == WASM_NATIVE_REJECTED);
  CHECK(!shout_render_view(instance, "a", 1, nullptr, &view, nullptr));
  CHECK(!shout_render_view(instance, view.data, view.size, nullptr, &view, nullptr) && std::string(view.data, view.data + view.size) == "A!!");
  shout_free(instance);
}

void TextStaysTextAndATrapIsAnError() {
  wasm_native_buffer output;
  wasm_native_error error;
  awkward_options options = awkward_default_options();
  CHECK(awkward_render(nullptr, 0, &options, &output, &error) == WASM_NATIVE_REJECTED);
  CHECK(error.message == std::string("rejected as no at byte 0: \"100%s\" */ é ?\?/\n\\"));
  options.class_ = 1;
  CHECK(awkward_render(nullptr, 0, &options, &output, &error) == WASM_NATIVE_TRAP_UNREACHABLE && !output.data);
}

}  // namespace

int main() {
  OneCall();
  AnOptionOutOfRangeIsRefused();
  AnEarlierInputIsGone();
  AnInstanceOutlivesARejection();
  TextStaysTextAndATrapIsAnError();
}
