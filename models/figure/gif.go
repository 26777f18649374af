package figure

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
	"sync"

	"bayan/models/body"
)

// GIF writes a guide as a film that loops, at three quarters of its speed.
func GIF(w io.Writer, guide body.Motion) error {
	const hundredths, rest = 9, 8 // of a second, for each posture; postures left out at each end
	motion := Perform(guide)
	motion = motion[rest : len(motion)-rest]
	signer := framed(portrait(motion))
	palette, nearest := colours()
	film := &gif.GIF{Delay: slices.Repeat([]int{hundredths}, len(motion))}
	film.Delay[0] = 50
	for i := range motion {
		picture := signer.Draw(&motion[i])
		frame := image.NewPaletted(picture.Rect, palette)
		for j := range frame.Pix {
			rgb := picture.Pix[4*j:]
			frame.Pix[j] = nearest[rgb[0]>>3][rgb[1]>>3][rgb[2]>>3]
		}
		film.Image = append(film.Image, frame)
	}
	return gif.EncodeAll(w, film)
}

// colours returns the signer's colours in many shades, and the nearest of them to any other.
var colours = sync.OnceValues(func() (palette color.Palette, nearest *[32][32][32]uint8) {
	for _, c := range []colour{skin, face, nail, shirt, cuff, hair, lips, slack, white} {
		for light := float32(0.44); light < 1.03; light += 0.022 {
			palette = append(palette, color.RGBA{uint8(c.r * light), uint8(c.g * light), uint8(c.b * light), 255})
		}
	}
	for shade := range uint8(3) { // of the wall
		palette = append(palette, color.RGBA{212 - 6*shade, 218 - 6*shade, 222 - 6*shade, 255})
	}
	nearest = new([32][32][32]uint8)
	for i := range 1 << 15 {
		r, g, b := uint8(i>>10), uint8(i>>5&31), uint8(i&31)
		nearest[r][g][b] = uint8(palette.Index(color.RGBA{r<<3 + 4, g<<3 + 4, b<<3 + 4, 255}))
	}
	return palette, nearest
})
