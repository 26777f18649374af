package learn

import (
	"context"

	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
	"bayan/pipeline/training/augment"
)

// loss is the same for every encoder, base or tuned, so that one calibrator fits them all.
var loss = nn.Loss{Scale: 12, Margin: 0.1, PartMargin: 0.3}

// retained is the share of the moving encoder that tuning keeps. A wholly tuned encoder draws every sign
// toward the ones that it was tuned on, and a site could then not teach it more.
const retained = 0.35

// Larger networks and longer schedules than these knew strangers no better.
var (
	movingShape = nn.Shape{Frames: recognise.Frames, Features: feature.Size, Wide: 256, Narrow: 128, Units: 64, Outputs: phrasebook.VectorSize}
	stillShape  = nn.Shape{Frames: 1, Features: feature.ShapeSize, Wide: 256, Narrow: 128, Units: 48, Outputs: phrasebook.VectorSize}

	movingBase   = nn.Schedule{Steps: 4000, Batch: 512, Rate: 0.004, Decay: 0.05, Loss: loss}
	stillBase    = nn.Schedule{Steps: 6000, Batch: 256, Rate: 0.003, Decay: 0.05, Dropout: 0.05, Loss: loss}
	movingTuning = nn.Schedule{Steps: 1000, Batch: 192, Rate: 0.001, Decay: 0.05, Retain: retained, Loss: loss}
	stillTuning  = nn.Schedule{Steps: 1500, Batch: 256, Rate: 0.001, Decay: 0.05, Dropout: 0.2, Loss: loss}
)

// Base trains the encoders that ship with Bayan, on invented signs alone.
func Base(ctx context.Context, o Options) (phrasebook.Encoders, error) {
	rng := augment.Seeded(o.Seed).Rand
	moving, still := nn.New(movingShape, rng), nn.New(stillShape, rng)
	if _, err := o.fit(ctx, "moving", moving, movingBase, rng, signSampler{}.sample); err != nil {
		return phrasebook.Encoders{}, err
	}
	if _, err := o.fit(ctx, "still", still, stillBase, rng, shapeSampler{}.sample); err != nil {
		return phrasebook.Encoders{}, err
	}
	return phrasebook.Encoders{Moving: moving.Bytes(), Still: still.Bytes()}, nil
}
