package hoverdrive

import (
	"fmt"
	"slices"
)

// Controller is a rule that runs before each substep: an autopilot, a script, a
// checkpoint. It may do anything to the Sim and its world but step, save or restore
// them. For rollback and replays to be exact, it must depend only on the Sim and on
// the state that it appends.
type Controller interface {
	Control(*Sim) error
	// AppendState adds all that the controller remembers to data. It goes into
	// snapshots and into the Hash.
	AppendState(data []byte) []byte
	// RestoreState takes back what AppendState added, and must not keep the slice.
	RestoreState(state []byte) error
}

// Observer is a Controller that also runs after each substep, when Events and Tick
// are already up to date.
type Observer interface {
	Controller
	Observe(*Sim) error
}

// ControllerFunc is a Controller that remembers nothing.
type ControllerFunc func(*Sim) error

// Control calls f.
func (f ControllerFunc) Control(s *Sim) error { return f(s) }

// AppendState adds nothing.
func (ControllerFunc) AppendState(data []byte) []byte { return data }

// RestoreState does nothing.
func (ControllerFunc) RestoreState([]byte) error { return nil }

// ControllerID is a handle to a registered controller. Zero is none.
type ControllerID uint64

type controller struct {
	id       ControllerID
	rule     Controller
	observer Observer // nil unless rule is one
	kind     string   // the name of its type
}

// AddController makes a controller run after those already added. Nil adds nothing.
func (s *Sim) AddController(rule Controller) ControllerID {
	if f, isFunc := rule.(ControllerFunc); rule == nil || isFunc && f == nil {
		return 0
	}
	c := controller{id: ControllerID(s.newID()), rule: rule, kind: fmt.Sprintf("%T", rule)}
	c.observer, _ = rule.(Observer)
	s.controllers = append(s.controllers, c)
	return c.id
}

// RemoveController stops a controller from running. A controller may remove itself.
func (s *Sim) RemoveController(id ControllerID) error {
	index, found := findController(s.controllers, id)
	if !found {
		return stale("controller", uint64(id))
	}
	s.controllers = slices.Delete(s.controllers, index, index+1)
	return nil
}

func findController(list []controller, id ControllerID) (int, bool) {
	return findID(list, uint64(id), func(c *controller) uint64 { return uint64(c.id) })
}

func (s *Sim) runControllers() error {
	return s.eachController(func(c *controller) error { return c.rule.Control(s) })
}

func (s *Sim) runObservers() error {
	return s.eachController(func(c *controller) error {
		if c.observer == nil {
			return nil
		}
		return c.observer.Observe(s)
	})
}

// eachController keeps its place while controllers add and remove one another.
func (s *Sim) eachController(visit func(*controller) error) error {
	for i := 0; i < len(s.controllers); i++ {
		id := s.controllers[i].id
		if err := visit(&s.controllers[i]); err != nil {
			return err
		}
		if i >= len(s.controllers) || s.controllers[i].id != id {
			next, _ := findController(s.controllers, id+1)
			i = next - 1
		}
	}
	return nil
}

// Watch calls a function after every substep and its observers, until stop is called.
// It is for what only looks on, such as a picture or a log: unlike a controller it is no
// part of snapshots or of the Hash, so it must change nothing in the Sim.
func (s *Sim) Watch(after func()) (stop func()) {
	if after == nil {
		return func() {}
	}
	s.watchers = append(s.watchers, &after)
	return func() {
		after = nil
		// A copy, since the list may be in the middle of being run.
		s.watchers = slices.DeleteFunc(slices.Clone(s.watchers), func(w *func()) bool { return w == &after })
	}
}

func (s *Sim) runWatchers() {
	for _, after := range s.watchers {
		if *after != nil {
			(*after)()
		}
	}
}
