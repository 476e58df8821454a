package netcode

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
	"golang.org/x/time/rate"

	"github.com/hoverkit/hoverkit/netcode/internal/protocol"
)

const (
	// maxConnections bounds a listener's, handshakes included.
	maxConnections = 4096
	// handshakeRate is how many a second may begin before each must prove its address.
	handshakeRate = 64
)

// QUICListener is a Listener on a UDP port. Make one with Listen.
type QUICListener struct {
	socket    net.PacketConn
	transport *quic.Transport
	listener  *quic.Listener
	cert      string
	accepted  chan *quic.Conn
	open      atomic.Int64
	partings  sync.WaitGroup
	stop      context.CancelFunc
}

// Listen opens HOST:PORT, where port 0 picks a free one. With a nil config it makes a
// certificate of its own, which its Address pins.
func Listen(hostPort string, config *tls.Config) (*QUICListener, error) {
	config, err := serverTLS(config)
	if err != nil {
		return nil, fmt.Errorf("listen: %w", err)
	}
	socket, err := net.ListenPacket("udp", hostPort)
	if err != nil {
		return nil, err
	}
	l := &QUICListener{socket: socket}
	if len(config.Certificates) == 1 && len(config.Certificates[0].Certificate) > 0 {
		l.cert = fingerprint(config.Certificates[0].Certificate[0])
	}
	handshakes := rate.NewLimiter(handshakeRate, handshakeRate)
	l.transport = &quic.Transport{Conn: socket, ConnContext: l.count, VerifySourceAddress: func(net.Addr) bool { return !handshakes.Allow() }}
	settings := quicConfig(256 << 10)
	settings.MaxIncomingStreams = 1
	if l.listener, err = l.transport.Listen(config, settings); err != nil {
		return nil, errors.Join(fmt.Errorf("listen: %w", err), socket.Close())
	}
	ctx, stop := context.WithCancel(context.Background())
	l.stop, l.accepted = stop, make(chan *quic.Conn, maxStrangers)
	l.partings.Go(func() { l.acceptAll(ctx) })
	return l, nil
}

func serverTLS(config *tls.Config) (*tls.Config, error) {
	if config != nil {
		if len(config.Certificates) == 0 && config.GetCertificate == nil && config.GetConfigForClient == nil {
			return nil, errors.New("the TLS config has no certificate; pass nil to have one made")
		}
		config = config.Clone()
		config.NextProtos = []string{alpn}
		return config, nil
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(10, 0, 0)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return &tls.Config{NextProtos: []string{alpn}, Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}}}, err
}

func (l *QUICListener) count(ctx context.Context, _ *quic.ClientInfo) (context.Context, error) {
	if l.open.Load() >= maxConnections {
		return nil, errors.New("too many connections")
	}
	l.open.Add(1)
	context.AfterFunc(ctx, func() { l.open.Add(-1) })
	return ctx, nil
}

func (l *QUICListener) acceptAll(ctx context.Context) {
	for {
		conn, err := l.listener.Accept(ctx)
		if err != nil {
			close(l.accepted)
			return
		}
		select {
		case l.accepted <- conn:
		default:
			_ = conn.CloseWithError(quic.ApplicationErrorCode(CloseFull), "too many connections are waiting")
		}
	}
}

// Address is where players join, given the server's token. It pins the certificate, if
// there is just one. On all interfaces its host is loopback: put in the public one.
func (l *QUICListener) Address(token string) Address {
	at := *l.socket.LocalAddr().(*net.UDPAddr)
	if at.IP.IsUnspecified() {
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	return Address{Host: at.String(), Token: token, Cert: l.cert}
}

// Accept implements Listener.
func (l *QUICListener) Accept() (Conn, error) {
	select {
	case conn, open := <-l.accepted:
		if !open {
			return nil, net.ErrClosed
		}
		return newQUICConn(conn, conn.AcceptStream, protocol.MaxFromClient, l.partings.Go), nil
	default:
		return nil, nil
	}
}

// Close implements Listener.
func (l *QUICListener) Close() error {
	l.stop()
	l.partings.Wait()
	for conn := range l.accepted {
		_ = conn.CloseWithError(quic.ApplicationErrorCode(CloseShutdown), "the server has shut down")
	}
	err := errors.Join(l.listener.Close(), l.transport.Close(), l.socket.Close())
	if errors.Is(err, net.ErrClosed) {
		return nil
	}
	return err
}
