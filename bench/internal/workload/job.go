package workload

import (
	"github.com/hoverkit/hoverkit/physics"
)

// Loop is a scene running on Hoverkit or in plain C++.
type Loop interface {
	Step(count int) error
	Boxes() ([]Box, error)
	// Cast writes how far each ray went: its whole length, if it missed.
	Cast(rays []physics.Ray, distances []float64) error
	Close()
}

// Opener starts a scene. It refuses what it lacks with errors.ErrUnsupported.
type Opener func(*Scene) (Loop, error)

// Job is work that has been warmed up and is ready to be timed. Close it when done.
type Job struct {
	Loop
	// Run repeats the work.
	Run func(count int) error
	// Check says in a few words what shows that the work was done, or fails.
	Check func() (string, error)
}

// Starter prepares one kind of Job.
type Starter func(Opener) (*Job, error)

// stepping opens a scene and runs it for a second, in which buffers grow and
// dropped things land.
func stepping(open Opener, scene *Scene, check func([]Box) (string, error)) (*Job, error) {
	loop, err := open(scene)
	if err != nil {
		return nil, err
	}
	job := &Job{Loop: loop, Run: loop.Step, Check: func() (string, error) {
		boxes, err := loop.Boxes()
		if err != nil {
			return "", err
		}
		return check(boxes)
	}}
	return job.ready(loop.Step(int(1 / scene.Step)))
}

// ready ends a Starter.
func (j *Job) ready(err error) (*Job, error) {
	if err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

// StepFleet times one substep of a fleet.
func StepFleet(crafts int) Starter {
	return func(open Opener) (*Job, error) { return stepping(open, Fleet(crafts), checkFleet) }
}

// StepPile times one step of a pile that may not sleep.
func StepPile(open Opener) (*Job, error) { return stepping(open, Pile(false), checkPile) }

// StepHeap times one step of a heap that is still settling, and may not sleep.
func StepHeap(open Opener) (*Job, error) {
	job, err := stepping(open, Heap(), checkHeap)
	if err != nil {
		return nil, err
	}
	return job.ready(job.Step(60))
}

// StepSleepingPile times one step of a pile that has had up to 15 s to fall asleep.
func StepSleepingPile(open Opener) (*Job, error) {
	job, err := stepping(open, Pile(true), checkAsleep)
	if err != nil {
		return nil, err
	}
	for range 14 {
		if boxes, err := job.Boxes(); err != nil || countAwake(boxes) == 0 {
			return job.ready(err)
		}
		if err := job.Step(60); err != nil {
			return job.ready(err)
		}
	}
	return job, nil
}

// CastRays times a batch of rays at the bare terrain.
func CastRays(count int) Starter {
	return func(open Opener) (*Job, error) {
		loop, err := open(Fleet(0))
		if err != nil {
			return nil, err
		}
		rays, distances := scatteredRays(count), make([]float64, count)
		job := &Job{
			Loop:  loop,
			Run:   repeat(func() error { return loop.Cast(rays, distances) }),
			Check: func() (string, error) { return checkRays(rays, distances) },
		}
		return job.ready(job.Run(1))
	}
}

func repeat(work func() error) func(int) error {
	return func(count int) error {
		for range count {
			if err := work(); err != nil {
				return err
			}
		}
		return nil
	}
}
