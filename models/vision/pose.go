package vision

import (
	"time"

	"bayan/models/body"
)

// Pose is the pose network's answer.
type Pose struct {
	Score      float32 // that somebody is there
	Points     [body.PosePoints]body.Point
	Visibility [body.PosePoints]float32
	Next       body.Region // where to look in the next frame
}

// Pose finds the pose of the person in a region.
func (n *Nets) Pose(picture Picture, region body.Region) (Pose, error) {
	defer n.Usage[Posing].since(time.Now())
	if err := run(n.pose, picture, region); err != nil {
		return Pose{}, err
	}
	const stride = 5 // x, y, z, visibility, presence
	out := n.pose.Outputs[0]
	at := func(i int) body.Point { return place(n.pose, region, out[stride*i], out[stride*i+1], out[stride*i+2]) }
	pose := Pose{Score: n.pose.Outputs[1][0], Next: bodyRegion(at(body.PosePoints), at(body.PosePoints+1))}
	for i := range pose.Points {
		pose.Points[i], pose.Visibility[i] = at(i), sigmoid(out[stride*i+3])
	}
	return pose, nil
}

// bodyRegion frames a body as the pose network saw bodies in training: about the hips, upright,
// and a quarter wider than the circle through a point beyond the head.
func bodyRegion(hips, beyond body.Point) body.Region {
	return body.Region{Centre: hips.Flat(), Size: 2.5 * hips.Distance(beyond), Angle: beyond.Sub(hips).Bearing()}
}
