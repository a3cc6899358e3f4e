// Package icc pairs a picture with its colour profile.
package icc

import "image"

// Image is a picture whose pixels are not sRGB. A decoder returns one under WithKeepProfile, and an encoder stores its profile.
type Image struct {
	image.Image
	Profile []byte // an ICC profile for RGB
}
