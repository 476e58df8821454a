package viewer

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type sourceFunc func(time.Duration, Controls) (Moment, error)

func (f sourceFunc) Advance(elapsed time.Duration, controls Controls) (Moment, error) {
	return f(elapsed, controls)
}

// serve gives the server's root, with no slash, and its token.
func serve(t *testing.T, source Source) (root, token string) {
	t.Helper()
	server, err := Listen(Options{})
	require.NoError(t, err)
	done := make(chan error)
	go func() { done <- server.Serve(t.Context(), source) }()
	t.Cleanup(func() { assert.NoError(t, <-done) })
	root, token, _ = strings.Cut(server.URL(), "/?token=")
	return root, token
}

func TestGuards(t *testing.T) {
	scene := writeScene(t, twoBikes)
	root, token := serve(t, newPlay(t, PlayDef{Scene: scene}))
	assert.True(t, strings.HasPrefix(root, "http://127.0.0.1:"))
	index := "/?token=" + token
	for _, c := range []struct {
		path, host, origin string
		want               int
	}{
		{index, "", "", 200},
		{index, "localhost:9", "http://localhost:9", 200},
		{"/" + token + "/page/main.js", "", root, 200},
		{"/", "", "", 403},
		{index + "x", "", "", 403},
		{"/page/main.js", "", "", 403},
		{"/wrong/socket", "", root, 403},
		{index, "other.test", "", 403},
		{index, "localhost.other.test", "", 403},
		{index, "", "null", 403},
		{"/" + token + "/socket", "", "http://other.test", 403},
		{"/" + token + "/socket", "", "http://127.0.0.1:9", 403},
		{"/" + token + "/page/", "", "", 404},
		{"/" + token + "/page/..%2fserver.go", "", "", 404},
		{"/" + token + "/page/..%2fpagetest%2fharness.js", "", "", 404},
		{"/" + token + scene.Name(), "", "", 404},
	} {
		request, err := http.NewRequest(http.MethodGet, root+c.path, nil)
		require.NoError(t, err)
		request.Host = c.host
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		assert.Equal(t, c.want, response.StatusCode, "%+v", c)
		if c.want != 200 {
			assert.NotContains(t, string(body), token)
		}
	}
}

func TestHostsOfAServerOnTheNetwork(t *testing.T) {
	open := guard{host: "bench.test"}
	assert.True(t, open.knowsHost("Bench.test:80"))
	assert.True(t, open.knowsHost("192.0.2.1:80"))
	assert.False(t, open.knowsHost("other.test:80"))
	assert.False(t, guard{}.knowsHost(""))
	assert.False(t, guard{loopback: true}.knowsHost("192.0.2.1:80"))
	assert.True(t, guard{loopback: true}.knowsHost("[::1]:80"))
}

func TestATabThatNeverReadsStallsNothing(t *testing.T) {
	play := newPlay(t, PlayDef{Scene: writeScene(t, twoBikes)})
	var beats atomic.Int64
	root, token := serve(t, sourceFunc(func(elapsed time.Duration, controls Controls) (Moment, error) {
		moment, err := play.Advance(elapsed, controls)
		// A new megabyte each time soon fills the socket's buffers.
		moment.Problem = strings.Repeat("x", 1<<20+int(beats.Add(1)))
		return moment, err
	}))
	stuck, _, err := websocket.Dial(t.Context(), root+"/"+token+"/socket", nil)
	require.NoError(t, err)
	defer func() { _ = stuck.CloseNow() }()
	enough := beats.Load() + 60
	require.Eventually(t, func() bool { return beats.Load() > enough }, time.Minute, beat)
}

func TestABadOrderClosesOnlyItsTab(t *testing.T) {
	root, token := serve(t, newPlay(t, PlayDef{Scene: writeScene(t, twoBikes)}))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for message, want := range map[string]websocket.StatusCode{
		`{"do": "tune", "value": 1e999}`:     websocket.StatusUnsupportedData,
		strings.Repeat(" ", maxOrderBytes+1): websocket.StatusMessageTooBig,
	} {
		socket, _, err := websocket.Dial(ctx, root+"/"+token+"/socket", nil)
		require.NoError(t, err)
		_, first, err := socket.Read(ctx)
		require.NoError(t, err)
		assert.Contains(t, string(first), `"stage"`)
		for err = socket.Write(ctx, websocket.MessageText, []byte(message)); err == nil; {
			_, _, err = socket.Read(ctx)
		}
		assert.Equal(t, want, websocket.CloseStatus(err))
	}
}

func TestServeEndsWithItsSource(t *testing.T) {
	server, err := Listen(Options{})
	require.NoError(t, err)
	lost := errors.New("lost")
	assert.Equal(t, lost, server.Serve(t.Context(), sourceFunc(func(time.Duration, Controls) (Moment, error) { return Moment{}, lost })))
}

func TestBadOptions(t *testing.T) {
	_, err := Listen(Options{Listen: "8080"})
	assert.ErrorContains(t, err, "HOST:PORT")
	for _, url := range []string{"three/", "file:///three", "http://mirror.test/a; script-src *"} {
		_, err = Listen(Options{ThreeURL: url})
		assert.ErrorContains(t, err, "URL of a folder")
	}
}

func TestWithoutTheRightCopyThePageNamesTheCDN(t *testing.T) {
	var pinned pin
	require.NoError(t, json.Unmarshal(pinJSON, &pinned))
	stale := fstest.MapFS{"three/three.module.js": {Data: []byte("old")}, "three/three.core.js": {}}
	for _, files := range []fstest.MapFS{{}, stale} {
		page, err := newPage("TOKEN", files, "")
		require.NoError(t, err)
		assert.Contains(t, page.policy, pinned.cdn())
		require.Len(t, pinned.Integrity, 2)
		for name, hash := range pinned.Integrity {
			assert.Contains(t, string(page.index), `"`+pinned.cdn()+name+`":"`+hash+`"`)
		}
	}
}

func TestThePinIsTheLockedVersion(t *testing.T) {
	var pinned pin
	var lock struct {
		Packages map[string]struct{ Version, Resolved string }
	}
	text, err := os.ReadFile("../../package-lock.json")
	require.NoError(t, errors.Join(err, json.Unmarshal(text, &lock), json.Unmarshal(pinJSON, &pinned)))
	assert.Equal(t, lock.Packages["node_modules/three"].Version, pinned.Version)
	for name, entry := range lock.Packages {
		assert.Empty(t, entry.Resolved, "%s is tied to one registry", name)
	}
}
