#include "components/image/jp2/boxes.h"

#include "components/sdk/orientation.h"

enum { kEnumerated = 1, kRestrictedProfile, kAnyProfile, kPrecedenceAt = 1, kColourDataAt = 3, kUuidSize = 16 };

bool jp2_box_has_facts(const uint8_t* box) { return box_is(box, "colr") || box_is(box, "pclr") || box_is(box, "cdef") || box_is(box, "uuid"); }

image_profile jp2_profile_in(const uint8_t* box, uint32_t size) {
  const uint8_t* const content = box + box_header_size(box);
  const bool has_profile = content[0] == kRestrictedProfile || content[0] == kAnyProfile;
  return (image_profile){content + kColourDataAt, has_profile ? size - kColourDataAt : 0};
}

static jp2_space enumerated_space(uint32_t number) {
  switch (number) {
    case 0: return kSpaceUnstated;
    case 12: return kSpaceCmyk;
    case 16: return kSpaceRgb;
    case 17: return kSpaceGray;
    case 18:
    case 24: return kSpaceYcc;
    case 20: return kSpaceExtendedRgb;
    case 21: return kSpaceRomm;
  }
  return kSpaceUnknown;
}

// Of the boxes that we can use, the first with the highest precedence counts.
static bool note_colour(jp2_facts* facts, const uint8_t* box, uint32_t size) {
  enum { kUnknownRank = 1, kUsualRank = 256 };
  const uint8_t* const content = box + box_header_size(box);
  const image_profile profile = jp2_profile_in(box, size);
  jp2_space space = kSpaceUnstated;
  if (content[0] == kEnumerated) {
    space = enumerated_space(load_be32(content + kColourDataAt));
  } else if (image_profile_is(profile, "CMYK")) {
    space = kSpaceCmyk;
  } else if (!image_profile_is(profile, "RGB ") && !image_profile_is(profile, "GRAY")) {
    return false;
  }
  const int rank = space == kSpaceUnknown ? kUnknownRank : kUsualRank + (int8_t)content[kPrecedenceAt];
  if (rank <= facts->colour_rank) return false;
  facts->colour_rank = (uint16_t)rank;
  facts->space = (uint8_t)space;
  return true;
}

static void note_channels(jp2_facts* facts, const uint8_t* content, uint32_t size) {
  enum { kFirstEntry = 2, kEntrySize = 6, kTypeAt = 2 };
  for (uint32_t at = kFirstEntry, left = load_be16(content); left && size - at >= kEntrySize; at += kEntrySize, --left) {
    const uint32_t type = load_be16(content + at + kTypeAt);
    facts->other_channels += type != kColourChannel;
    facts->declares_alpha |= type == kStraightAlpha || type == kPremultipliedAlpha;
  }
}

// ExifTool writes the first, and Adobe's programs the second.
static bool is_exif(const uint8_t* uuid) {
  return !memcmp(uuid, "JpgTiffExif->JP2", kUuidSize) || !memcmp(uuid, "\x05\x37\xcd\xab\x9d\x0c\x44\x31\xa7\x2a\xfa\x56\x1f\x2a\x11\x3e", kUuidSize);
}

bool jp2_note_box(jp2_facts* facts, const uint8_t* box, uint32_t size) {
  const uint8_t* const content = box + box_header_size(box);
  if (box_is(box, "pclr") && size >= 3) facts->palette_columns = content[2];
  if (box_is(box, "cdef") && size >= 2) note_channels(facts, content, size);
  if (box_is(box, "uuid") && size >= kUuidSize && !facts->orientation && is_exif(content)) {
    facts->orientation = (uint8_t)exif_orientation(content + kUuidSize, size - kUuidSize);
  }
  return box_is(box, "colr") && size >= kColourDataAt + 4 && note_colour(facts, box, size);
}

bool jp2_has_alpha(jp2_facts facts, uint32_t components) {
  const uint32_t colours = (facts.palette_columns ? facts.palette_columns : components) - facts.other_channels;
  // One colour too many is alpha.
  return facts.declares_alpha || colours == 2 || colours == (facts.space == kSpaceCmyk ? 5 : 4);
}
