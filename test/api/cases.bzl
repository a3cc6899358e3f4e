"""Typed values in a wasm_case."""

load("//wasm_rules:defs.bzl", "wasm_buffer", "wasm_case")

_POINT = {"x": 1, "y": -2}
_SHAPE = {"area": 2.5, "colour": "RED", "name": "n", "tag": "abc"}

# Each runs in the instance of the one before.
_CALLS = [
    ("negate", [-5], {"returns": [5]}),
    ("complement", [0], {"returns": ["KINDS_ALL"]}),
    ("scale", [0.5, -4, True], {"returns": [2]}),
    ("last_word", ["a grüß"], {"returns": ["grüß"]}),
    ("last_word", ["a"], {"returns": [None]}),
    ("repeat", ["ab" * 5000, 1], {"returns": ["ab" * 5000]}),
    ("tail", [wasm_buffer(hex = "610062")], {"returns": [[0, 98]]}),
    ("count_texts", [["ab", "c"]], {"returns": [3]}),
    ("sum_bytes", ["ab"], {"returns": [195]}),
    ("sum_bytes", [0, 0], {"returns": [999]}),
    ("fill", [wasm_buffer(size = 3, want_hex = "787800"), 2], {"returns": [2]}),
    ("divide", [-7, 2], {"returns": [-3, -1]}),
    ("add_points", [_POINT, {}], {"returns": [_POINT]}),
    ("mirror", [_SHAPE | {"corners": [_POINT, {}]}], {"returns": [_SHAPE | {"corners": [{}, _POINT]}]}),
    ("parse_digits", ["12x"], {"error": "not a digit (code 7, position 2)"}),
    ("visit_words", ["a bb", 3], {"returns": [6], "host_calls": ['visit("a")', 'visit("bb")']}),
    ("box_open", [4], {"returns": ["box"]}),
    ("box_label", ["box", "fragile"], {"returns": []}),
    ("box_get_label", ["box"], {"returns": ["fragile"]}),
    ("box_on_shake", ["box", True], {"returns": []}),
    ("box_shake", ["box"], {"returns": [], "host_calls": ["listener(box, a handle of lid)"]}),
    ("box_free", ["box"], {"returns": []}),
    ("box_content", ["box"], {"error": "box is closed"}),
    ("tally_init", [-1], {"error": "tally_init failed"}),
    ("tally_init", [2], {"returns": ["tally"]}),
    ("tally_add", ["tally", 3], {"returns": [5]}),
    ("tally_end", ["tally"], {"returns": []}),
    ("live_bytes", [], {"returns": [0]}),
    ("crash", ["x"], {"trap": "unreachable"}),
]

CASES = [
    wasm_case(name = "{}_{}".format(index, call), call = call, args = args, same_instance = index > 0, **expected)
    for index, (call, args, expected) in enumerate(_CALLS)
]
