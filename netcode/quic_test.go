package netcode_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/hoverdrive"
	"github.com/hoverkit/hoverkit/netcode"
)

// serveQUIC runs a field in real time. Stop may be called more than once.
func serveQUIC(t testing.TB, config *tls.Config, def netcode.ServerDef, furnish ...func(*hoverdrive.Sim)) (address netcode.Address, stop func()) {
	sim := newField(t)
	listener, err := netcode.Listen("127.0.0.1:0", config)
	require.NoError(t, err)
	server, err := netcode.NewServer(sim, listener, fieldDef(sim, def))
	require.NoError(t, err)
	for _, add := range furnish {
		add(sim)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		assert.NoError(t, server.Run(ctx))
		assert.NoError(t, server.Close())
	}()
	stop = func() { cancel(); <-done }
	t.Cleanup(stop)
	return listener.Address(def.Token), stop
}

func advanceUntil(t *testing.T, client *netcode.Client, done func(error) bool) {
	t.Helper()
	began := time.Now()
	for last := began; ; {
		time.Sleep(tick)
		now := time.Now()
		if done(client.Advance(now.Sub(last))) {
			return
		}
		last = now
		require.Less(t, now.Sub(began), 20*time.Second)
	}
}

func TestQUICCarriesAGame(t *testing.T) {
	world, left := []byte(strings.Repeat("level", 1<<20)), make(chan string, 1)
	address, stop := serveQUIC(t, nil, netcode.ServerDef{Token: "a&b", World: world, Receive: func(_ *netcode.Player, message []byte) {
		left <- string(message)
	}})
	address, err := netcode.ParseAddress(address.String())
	require.NoError(t, err)
	def := netcode.ClientDef{Build: func(got []byte) (*hoverdrive.Sim, error) {
		assert.Len(t, got, len(world))
		return newField(t), nil
	}}
	client, err := netcode.Connect(t.Context(), address, fieldHooks(t, def))
	require.NoError(t, err)
	defer client.Close()
	watcher, err := netcode.Connect(t.Context(), address, fieldHooks(t, netcode.ClientDef{Interpolate: true}))
	require.NoError(t, err)
	client.Craft().SetInput(hoverdrive.Input{Throttle: 1})
	seen := watcher.Sim().CraftOf(watcher.BodyOf(client.IDOf(client.Craft().Body())))
	advanceUntil(t, watcher, func(err error) bool {
		require.NoError(t, err)
		require.NoError(t, client.Advance(tick))
		return seen.State().Position.Z() < -1
	})

	require.NoError(t, watcher.Send([]byte("bye")))
	watcher.Close()
	advanceUntil(t, client, func(error) bool { return len(client.Sim().Crafts()) == 1 })
	require.Len(t, left, 1, "what was sent just before closing")
	stop()
	advanceUntil(t, client, func(ended error) bool { err = ended; return err != nil })
	requireClosed(t, err, netcode.CloseShutdown, "shut down")
}

func TestQUICRefusesWithAReason(t *testing.T) {
	address, _ := serveQUIC(t, nil, netcode.ServerDef{Token: "secret"})
	connect := func(change func(*netcode.Address)) error {
		wrong := address
		change(&wrong)
		_, err := netcode.Connect(t.Context(), wrong, fieldHooks(t, netcode.ClientDef{}))
		return err
	}
	requireClosed(t, connect(func(a *netcode.Address) { a.Token = "guess" }), netcode.CloseToken, "the token is wrong")
	assert.ErrorIs(t, connect(func(a *netcode.Address) { a.Cert = strings.Repeat("0", 64) }), netcode.ErrCertificate)
	assert.ErrorContains(t, connect(func(a *netcode.Address) { a.Cert = "" }), "certificate is not trusted")

	conn, err := netcode.Dial(t.Context(), address, nil)
	require.NoError(t, err)
	require.NoError(t, conn.Send(netcode.Packet{Data: make([]byte, 70_000), Reliable: true}))
	require.Eventually(t, func() bool { _, err = conn.Receive(); return err != nil }, 10*time.Second, tick)
	requireClosed(t, err, netcode.CloseFlood, "70000 bytes")
}

func TestQUICTakesYourOwnCertificate(t *testing.T) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	raw, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	certificate, err := x509.ParseCertificate(raw)
	require.NoError(t, err)
	address, _ := serveQUIC(t, &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{raw}, PrivateKey: key}}}, netcode.ServerDef{})

	trusting := &tls.Config{RootCAs: x509.NewCertPool()}
	trusting.RootCAs.AddCert(certificate)
	conn, err := netcode.Dial(t.Context(), netcode.Address{Host: address.Host}, trusting)
	require.NoError(t, err)
	client, err := netcode.NewClient(conn, fieldHooks(t, netcode.ClientDef{}))
	require.NoError(t, err)
	defer client.Close()
	advanceUntil(t, client, func(err error) bool { require.NoError(t, err); return client.Joined() })
}

func TestBadAddressesSayWhy(t *testing.T) {
	for text, want := range map[string]string{
		"localhost:7777":                 "hoverkit://",
		"hoverkit://localhost":           "HOST:PORT",
		"hoverkit://localhost:70000":     "HOST:PORT",
		"hoverkit://localhost:1?cert=ab": "64 hex digits",
	} {
		_, err := netcode.ParseAddress(text)
		assert.ErrorContains(t, err, want, text)
	}
}
