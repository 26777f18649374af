package video

import (
	"encoding/binary"
	"math"
	"unsafe"

	"bayan/models/body"
)

// stored returns where in the stored pixels a point of the upright picture is.
func (f *Frame) stored(p body.Point) body.Point {
	p = body.Point{X: p.X/f.Aspect() - 0.5, Y: p.Y - 0.5}
	if f.View.Mirrored {
		p.X = -p.X
	}
	p = p.Turn(-float32(f.View.Rotate) * math.Pi / 180)
	// Whole numbers are at the centres of pixels.
	return body.Point{X: (p.X+0.5)*float32(f.width) - 0.5, Y: (p.Y+0.5)*float32(f.height) - 0.5}
}

// Crop fills a square tensor with a region, as RGB from 0 to 1. It turns, scales and converts in
// one pass. Beyond the picture, its edge repeats. Several goroutines may crop at once.
func (f *Frame) Crop(region body.Region, side int, tensor []float32) {
	at := func(x, y int) (int, int) {
		p := f.stored(region.Place(body.Point{X: float32(x) + 0.5, Y: float32(y) + 0.5}.Scale(1 / float32(side))))
		return int(p.X*one) + one/512, int(p.Y*one) + one/512
	}
	x, y := at(0, 0)
	rightX, rightY := at(side, 0)
	downX, downY := at(0, side)
	for row := range side {
		f.line(tensor[3*side*row:][:3*side], x+(downX-x)*row/side, y+(downY-y)*row/side, (rightX-x)/side, (rightY-y)/side)
	}
}

// one is a pixel, in the fixed point of places.
const one = 1 << 16

// line samples the picture along a straight line, between the four pixels about each place.
func (f *Frame) line(out []float32, x, y, stepX, stepY int) {
	lastX, lastY, stride := (f.width-1)*one-1, (f.height-1)*one-1, 3*f.width
	// Places are kept inside the picture, and bounds checks would double the time.
	pixels := unsafe.Pointer(&f.bgr[0])
	for i := 0; i < len(out)-2; i += 3 {
		u, v := min(max(x, 0), lastX), min(max(y, 0), lastY)
		x, y = x+stepX, y+stepY
		above := unsafe.Add(pixels, v>>16*stride+u>>16*3)
		top, bottom := pair(above), pair(unsafe.Add(above, stride))
		even, odd := mix(top&lanes, bottom&lanes, v), mix(top>>8&lanes, bottom>>8&lanes, v)
		brg := mix(even&0xffff_ffff|odd<<32, odd>>16|even&(0xff<<32), u)
		rgb := out[i : i+3 : i+3]
		rgb[0], rgb[1], rgb[2] = levels[byte(brg>>16)], levels[byte(brg>>32)], levels[byte(brg)]
	}
}

// lanes holds a pixel's blue, red and green 16 bits apart, so that one multiplication scales all three.
const lanes = 0x00ff_00ff_00ff

// pair returns the six bytes of two pixels that are side by side.
func pair(at unsafe.Pointer) uint64 {
	bytes := (*[6]byte)(at)
	return uint64(binary.LittleEndian.Uint32(bytes[:])) | uint64(binary.LittleEndian.Uint16(bytes[4:]))<<32
}

// mix goes from a toward b by the fraction in a fixed-point place.
func mix(a, b uint64, place int) uint64 {
	const half = 0x0080_0080_0080
	return (a<<8 + (b-a)*uint64(byte(place>>8)) + half) >> 8 & lanes
}

var levels = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(i) / 255
	}
	return table
}()
