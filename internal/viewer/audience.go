package viewer

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"sync"

	"github.com/coder/websocket"
)

// topic is a kind of message to the page, of which only the latest matters. A tab
// that is behind gets them in this order.
type topic int

const (
	topicStage topic = iota
	topicTimeline
	topicTuning
	topicProblem
	topicFrame // the only binary one
	topics
)

const (
	maxTabs       = 16
	maxOrderBytes = 16 << 10
)

// audience is the open tabs. Posting never waits for one: each has a goroutine that
// sends whatever is newest, so a slow tab skips frames.
type audience struct {
	orders chan order // from all the tabs

	mu       sync.Mutex
	latest   [topics][]byte
	versions [topics]uint64
	tabs     map[*tab]bool
}

type tab struct {
	wake chan struct{}
	sent [topics]uint64
}

func newAudience() *audience {
	return &audience{orders: make(chan order, 256), tabs: map[*tab]bool{}}
}

// post takes ownership of the message. A new stage drops the frame of the old one.
func (a *audience) post(about topic, message []byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if about == topicStage {
		a.latest[topicFrame] = nil
	} else if bytes.Equal(a.latest[about], message) {
		return
	}
	a.latest[about] = message
	a.versions[about]++
	for t := range a.tabs {
		select {
		case t.wake <- struct{}{}:
		default:
		}
	}
}

func (a *audience) postJSON(about topic, name string, content any) error {
	message, err := json.Marshal(map[string]any{name: content})
	if err == nil {
		a.post(about, message)
	}
	return err
}

func (a *audience) empty() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.tabs) == 0
}

// news gives the messages that a tab has not been sent.
func (a *audience) news(t *tab) (messages [topics][]byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for about, version := range a.versions {
		if t.sent[about] != version {
			t.sent[about], messages[about] = version, a.latest[about]
		}
	}
	return messages
}

// admit gives nil if there are too many.
func (a *audience) admit() *tab {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.tabs) >= maxTabs {
		return nil
	}
	t := &tab{wake: make(chan struct{}, 1)}
	t.sent[topicFrame] = a.versions[topicFrame] // it may be long out of date
	t.wake <- struct{}{}
	a.tabs[t] = true
	return t
}

func (a *audience) dismiss(t *tab) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.tabs, t)
}

func (a *audience) serveSocket(w http.ResponseWriter, r *http.Request) {
	t := a.admit()
	if t == nil {
		http.Error(w, "Too many tabs are open; close one.", http.StatusServiceUnavailable)
		return
	}
	defer a.dismiss(t)
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(maxOrderBytes)

	ctx, stop := context.WithCancel(r.Context())
	defer stop()
	go func() {
		defer stop()
		a.send(ctx, socket, t)
	}()
	a.receive(ctx, socket, t)
	a.pass(r.Context(), order{Do: doLeave, from: t})
}

func (a *audience) send(ctx context.Context, socket *websocket.Conn, t *tab) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.wake:
		}
		for about, message := range a.news(t) {
			kind := websocket.MessageText
			if topic(about) == topicFrame {
				kind = websocket.MessageBinary
			}
			if message != nil && socket.Write(ctx, kind, message) != nil {
				return
			}
		}
	}
}

func (a *audience) receive(ctx context.Context, socket *websocket.Conn, t *tab) {
	for {
		_, message, err := socket.Read(ctx)
		if err != nil {
			return
		}
		o := order{from: t}
		if err := json.Unmarshal(message, &o); err != nil {
			_ = socket.Close(websocket.StatusUnsupportedData, "that is not an order")
			return
		}
		a.pass(ctx, o)
	}
}

func (a *audience) pass(ctx context.Context, o order) {
	select {
	case a.orders <- o:
	case <-ctx.Done():
	}
}
