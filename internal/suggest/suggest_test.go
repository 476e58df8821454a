package suggest

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNearest(t *testing.T) {
	choices := []string{"x", "mass", "position", "max_speed", "center_of_mass", "ящик"}
	for word, want := range map[string]string{
		"mas": "mass", "MASS": "mass", "psoition": "position", "maxSpeed": "max_speed", "centre_of_mass": "center_of_mass",
		"pos": "position", "speed": "max_speed", "ящек": "ящик", "q": "", "weight": "", "": "",
	} {
		assert.Equal(t, want, Nearest(word, choices), word)
	}
	assert.Equal(t, "use one of x, mass", Remedy("weight", choices[:2]))
}
