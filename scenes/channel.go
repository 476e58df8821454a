package scenes

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hoverkit/hoverkit/scenes/internal/channel"
	"github.com/hoverkit/hoverkit/scenes/internal/trace"
)

// Channel reads one measure of one body of a Run, and shares its goroutine.
type Channel struct {
	body  *Body
	field *channel.Field
}

// Name is NAME.FIELD.
func (c *Channel) Name() string { return c.body.name + "." + c.field.Name }

// Unit is such as "m/s", "degrees", "count" or "flag", and empty for a plain number.
func (c *Channel) Unit() string { return c.field.Unit }

// Value is the present one. It is NaN if it is empty or the body is gone.
func (c *Channel) Value() float64 {
	c.body.run.probe.Refresh()
	return c.read()
}

// read shares work with the reads since the probe was last refreshed.
func (c *Channel) read() float64 { return c.body.subject.Read(c.field) }

// Channel finds a channel by its name, NAME.FIELD. The fields tunnels and snags
// count from when they are first asked for.
func (r *Run) Channel(name string) (*Channel, error) {
	bodyName, fieldName, err := channel.Split(name)
	if err != nil {
		return nil, err
	}
	b, err := r.Body(bodyName)
	if err != nil {
		return nil, fmt.Errorf("channel %s: %w", name, err)
	}
	field, err := channel.Find(bodyName, b.plan.Scope(), fieldName)
	if err != nil {
		return nil, fmt.Errorf("channel %s: %w", name, err)
	}
	return b.channel(field), nil
}

func (b *Body) channel(field *channel.Field) *Channel {
	if b.subject == nil {
		b.subject = &channel.Subject{Probe: b.run.probe, Body: b.id, Status: b.status, Faults: b.faults}
	}
	if field.Audited() {
		b.run.audit(b)
	}
	return &Channel{b, field}
}

// allChannels lists every channel of some bodies.
func allChannels(bodies []*Body) (channels []*Channel) {
	for _, b := range bodies {
		for i := range channel.Fields {
			if field := &channel.Fields[i]; field.Scope <= b.plan.Scope() {
				channels = append(channels, b.channel(field))
			}
		}
	}
	return channels
}

func (r *Run) channels(names []string) ([]*Channel, error) {
	channels := make([]*Channel, len(names))
	for i, name := range names {
		var err error
		if channels[i], err = r.Channel(strings.TrimSpace(name)); err != nil {
			return nil, err
		}
	}
	return channels, nil
}

// tracer writes a run's trace. A nil tracer does nothing.
type tracer struct {
	out      *trace.Writer
	channels []*Channel
	values   []float64
}

func (r *Run) newTracer(out io.Writer) (*tracer, error) {
	channels := r.listed
	if len(channels) == 0 {
		named := map[string]bool{}
		for _, e := range r.checks {
			for _, c := range []*Channel{e.value, e.near} {
				if c != nil {
					named[c.body.name] = true
				}
			}
			named[e.Spec.Of], named[e.Spec.With] = true, true
		}
		channels = allChannels(slices.DeleteFunc(r.Bodies(), func(b *Body) bool { return b.plan.Craft == nil && !named[b.name] }))
	}
	names := make([]string, len(channels))
	for i, c := range channels {
		names[i] = c.Name()
	}
	writer, err := trace.NewWriter(out, names)
	return &tracer{writer, channels, make([]float64, len(channels))}, traceError(err)
}

func (t *tracer) write(time float64) error {
	if t == nil {
		return nil
	}
	for i, c := range t.channels {
		t.values[i] = c.read()
	}
	return traceError(t.out.Write(time, t.values))
}

func traceError(err error) error {
	if err != nil {
		return fmt.Errorf("writing the trace: %w", err)
	}
	return nil
}
