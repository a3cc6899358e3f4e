"""The inputs of wasm-ld."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load(":helper.bzl", "label_text")

def link_inputs(cc_infos):
    """Lists what some libraries bring to a link.

    Args:
      cc_infos: the libraries.

    Returns:
      A struct of archives, what is linked whole, flags and other files, in link order, and the target of each.
    """
    inputs = struct(archives = [], whole = [], flags = [], others = [], owners = {})
    linking = cc_common.merge_cc_infos(cc_infos = cc_infos).linking_context
    for linker_input in linking.linker_inputs.to_list():
        inputs.flags.extend(linker_input.user_link_flags)
        inputs.others.extend(linker_input.additional_inputs)
        for library in linker_input.libraries:
            archive = library.static_library or library.pic_static_library
            if not archive:
                fail("{} is a shared library, which a module cannot link. Build it from source.".format(label_text(linker_input.owner)))

            # An archive that is always linked goes in as its objects, with no wait for an archiver to copy them.
            files = (library.objects or [archive]) if library.alwayslink else [archive]
            (inputs.whole if library.alwayslink else inputs.archives).extend(files)
            inputs.owners.update({file.path: label_text(linker_input.owner) for file in files})
    return inputs
