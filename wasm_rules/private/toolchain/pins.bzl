"""The toolchain's conda-forge packages: `NAME=VERSION=BUILD`, and the sha256 of each."""

# The only host on which the tests have run.
HOST_CONSTRAINTS = [Label("@platforms//os:linux"), Label("@platforms//cpu:x86_64")]

_CXX_RUNTIME = {
    "libgcc=16.2.0=ha9f2e26_7": "e031634c3a928f9594eba868bc46ef5230d6571a364a0c63215b06c4563bfcea",
    "libstdcxx=16.2.0=h934c35e_7": "fa7018298629fc429971fffd6ecba3d27a7b02e4e890d6a93ea01ffebe8cb745",
}

LLVM = _CXX_RUNTIME | {
    "clang-22=22.1.0=default_h99862b1_0": "a24a4eb8522693fbfc6c6b9ab1914314437ca0858b8ac6909275b47be3e93e39",
    "icu=78.3=py310h44b86e0_2": "9f07834f0c546ab14d885ce0366285f61f44e326c0edd1fc63b8294e113ae432",
    "libclang-cpp22.1=22.1.0=default_h99862b1_0": "914da94dbf829192b2bb360a7684b32e46f047a57de96a2f5ab39a011aeae6ea",
    "libiconv=1.18=h0cb94f2_3": "f943117edb9cd4d9c61cc972eee5a34291dc55ea7a6e9e38da104995841cbcb6",
    "libllvm22=22.1.0=hf7376ad_0": "2efe1d8060c6afeb2df037fc61c182fb84e10f49cdbd29ed672e112d4d4ce2d7",
    "libxml2-16=2.15.4=hf3af7cc_1": "d1906463070c21f3215cd5de93164f31c44d5bac6ae9b5d8f5adf42b1e304039",
    "libzlib=1.3.2=h25fd6f3_3": "eb8a0db0aa570124f7d2a93d7c7f596e3390df5e047818d873baad32985fc736",
    "lld=22.1.0=hef48ded_0": "4a40ef25911e2a42297558999bd0cb2560ff8366fcb6b5d4ace5e523ae205611",
    "llvm-tools-22=22.1.0=h3b15d91_0": "d1dfea954e527a9bee36baf9a70aca8b8de990f3d0c0371fdd27a77dd5c7589d",
    "zstd=1.5.7=hb78ec9c_7": "47d682b9f6d6ec9eb1a6e6c3e75ea6273e899e78fb7fc59f81d39745009fbc60",
}

BINARYEN = _CXX_RUNTIME | {"binaryen=121=h5888daf_0": "01233c9dc409bd6285c03598409d6f9b86aaad88005088b2d72de54ed06d44f1"}

# The same release, built as WebAssembly for Node.js.
PORTABLE_BINARYEN = {"package": "binaryen@121.0.0", "file": "binaryen-121.0.0.tgz", "sha256": "3ed1312afb39624cb48436b70bc0c7698ae2a3cf971a07e9b9fdca6d9be6b5bf"}

# Source files only: musl 1.2.5, compiler-rt and libc++ 19.1.6, and the SSE headers.
SYSTEM_SOURCES = struct(
    packages = {"emscripten=4.0.9=ha4b6fd6_0": "db0dde25270779131b0d7fe8ad25a6a6a3703fa8a725dbf78effa882c8cedd7c"},
    root = "lib/emscripten-4.0.9",
)
