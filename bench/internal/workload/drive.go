package workload

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hoverkit/hoverkit/hoverdrive"
)

// onHoverkit starts a fleet for work that has no plain C++ counterpart.
func onHoverkit(crafts int, prepare func(*Job, *hoverkit) error) Starter {
	return func(open Opener) (*Job, error) {
		job, err := StepFleet(crafts)(open)
		if err != nil {
			return nil, err
		}
		loop, ok := job.Loop.(*hoverkit)
		if !ok {
			return job.ready(fmt.Errorf("not Hoverkit: %w", errors.ErrUnsupported))
		}
		return job.ready(prepare(job, loop))
	}
}

// StepFleetInVolumes adds 100 volumes of gusty wind, which cover a seventh of the
// fleet's ground.
func StepFleetInVolumes(crafts int) Starter {
	return onHoverkit(crafts, func(job *Job, h *hoverkit) error {
		for i := range 100 {
			def := hoverdrive.DefaultVolumeDef(mgl64.Vec3{30, 30, 30})
			def.Position = mgl64.Vec3{float64(i%10) - 4.5, 0, float64(i/10) - 4.5}.Mul(fleetSpan / 10)
			def.Rotation = mgl64.QuatRotate(float64(i), mgl64.Vec3{0, 1, 0})
			def.Wind, def.Gust, def.Falloff = mgl64.Vec3{0.5, 0, 0}, 0.5, 5
			if _, err := h.sim.AddVolume(def); err != nil {
				return err
			}
		}
		job.alsoCheck(func() (string, error) { return countEntries(h.sim) })
		return h.Step(60)
	})
}

func countEntries(sim *hoverdrive.Sim) (string, error) {
	var entries int
	for range 120 {
		if err := sim.Step(); err != nil {
			return "", err
		}
		for _, event := range sim.Events() {
			if event.Kind == hoverdrive.EventVolumeEntered {
				entries++
			}
		}
	}
	if entries == 0 {
		return "", errors.New("no craft entered a volume in a second")
	}
	return fmt.Sprintf("%d entries a second", entries), nil
}

// RollBackFleet times a save, a substep, a restore and that substep again, so that
// whatever a restore costs the next substep is counted.
func RollBackFleet(crafts int) Starter {
	return onHoverkit(crafts, func(job *Job, h *hoverkit) error {
		var snapshot hoverdrive.Snapshot
		job.Run = repeat(func() error {
			return errors.Join(h.sim.Save(&snapshot), h.sim.Step(), h.sim.Restore(&snapshot), h.sim.Step())
		})
		job.alsoCheck(func() (string, error) {
			err := cmp.Or(h.sim.Save(&snapshot), h.Step(30))
			want := h.sim.Hash()
			if err = cmp.Or(err, h.sim.Restore(&snapshot), h.Step(30)); err == nil && h.sim.Hash() != want {
				err = errors.New("the replay differs")
			}
			return "same bits on replay", err
		})
		return job.Run(2)
	})
}

func (j *Job) alsoCheck(second func() (string, error)) {
	first := j.Check
	j.Check = func() (string, error) {
		note, err := first()
		more, secondErr := second()
		return note + ", " + more, errors.Join(err, secondErr)
	}
}
