package viewer

// order is a message from the page.
type order struct {
	Do    string             `json:"do"`
	Held  map[string]float64 `json:"held"` // every control that is not at rest
	Swing [2]float64         `json:"swing"`
	Key   string             `json:"key"`
	Value float64            `json:"value"`

	from *tab
}

// The orders that any source answers.
const (
	doControls = "controls" // Held
	doAim      = "aim"      // Swing right and up, rad
	doUnaim    = "unaim"
	doRespawn  = "respawn"
	doDebug    = "debug" // Value is the level
	doNext     = "next"  // follow, or drive, the next craft
	doLeave    = "leave" // the tab has closed
)

// Those that a Play answers.
const (
	doReady    = "ready" // the page has drawn a frame
	doRestart  = "restart"
	doAutomate = "automate"
	doTune     = "tune" // Key and Value, in a scene's units
	doUntune   = "untune"
)

// Those that a Playback answers, with doReady.
const (
	doPause = "pause" // Value is 1 to pause and 0 to go on
	doSeek  = "seek"  // Value is the tick
	doStep  = "step"  // Value is how many ticks, either way
	doSpeed = "speed" // Value
)

// console is a Source that has controls of its own on the page.
type console interface {
	obey(order)
	// report posts what has changed on those controls, and fills in their part of a frame.
	report(*audience, *frame) error
}
