package netcode

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
)

// ErrCertificate is the cause when a server's certificate is not the one that its address pins.
var ErrCertificate = errors.New("the server's certificate is not the one in the address; the server may have restarted")

// Connect dials a server over QUIC, and returns once the client has Joined. Ctx bounds
// only that. For a TLS config of your own, use Dial and NewClient.
func Connect(ctx context.Context, address Address, def ClientDef) (*Client, error) {
	def.Token = cmp.Or(def.Token, address.Token)
	if err := def.complete(); err != nil {
		return nil, fmt.Errorf("connect: %w", err)
	}
	conn, err := Dial(ctx, address, nil)
	if err != nil {
		return nil, err
	}
	c := &Client{def: def}
	c.greet(conn)
	ticker := time.NewTicker(2 * time.Millisecond)
	defer ticker.Stop()
	for last := time.Now(); !c.Joined(); {
		<-ticker.C
		now := time.Now()
		if err := cmp.Or(ctx.Err(), c.Advance(now.Sub(last))); err != nil {
			c.Close()
			return nil, fmt.Errorf("joining %s: %w", address.Host, err)
		}
		last = now
	}
	return c, nil
}

// Dial opens a QUIC connection for NewClient or Reconnect. The server's certificate must
// be the one that the address pins. If it pins none, config says which to trust, and nil
// trusts the system's authorities.
func Dial(ctx context.Context, address Address, config *tls.Config) (Conn, error) {
	config = cmp.Or(config, &tls.Config{}).Clone()
	config.NextProtos = []string{alpn}
	if address.Cert != "" {
		config.InsecureSkipVerify = true // the pin takes the place of an authority
		also := config.VerifyConnection
		config.VerifyConnection = func(state tls.ConnectionState) error {
			if len(state.PeerCertificates) == 0 || !strings.EqualFold(fingerprint(state.PeerCertificates[0].Raw), address.Cert) {
				return ErrCertificate
			}
			if also != nil {
				return also(state)
			}
			return nil
		}
	}
	conn, err := quic.DialAddr(ctx, address.Host, config, quicConfig(8<<20))
	var silence *quic.IdleTimeoutError
	var untrusted *tls.CertificateVerificationError
	switch {
	case err == nil:
		q := newQUICConn(conn, conn.OpenStreamSync, protocol.MaxFromServer, func(part func()) { part() })
		q.waker = new(waker)
		return q, nil
	case errors.Is(err, ErrCertificate):
		err = ErrCertificate
	case errors.As(err, &untrusted):
		err = fmt.Errorf("the server's certificate is not trusted, and the address has no cert to pin it (in a shell, quote the address): %w", untrusted)
	case errors.As(err, &silence):
		err = errors.New("no server answered; check the address, and that UDP gets through")
	default:
		err = explain(err)
	}
	return nil, fmt.Errorf("joining %s: %w", address.Host, err)
}
