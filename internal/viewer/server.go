package viewer

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"
)

// Options say where a Server listens and where its page finds three.js.
type Options struct {
	Listen string // HOST:PORT; empty is a free port on loopback
	// ThreeURL is a folder that holds the pinned release's build files. If set, it is
	// used in place of the embedded copy and the CDN.
	ThreeURL string
}

// Server serves one page, to any number of tabs that have its token.
type Server struct {
	listener net.Listener
	guard    guard
	page     *page
	tabs     *audience
}

// Listen opens the server's port. Call Serve next, or else Close.
func Listen(options Options) (*Server, error) {
	address := cmp.Or(options.Listen, "127.0.0.1:0")
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %q; give HOST:PORT, such as 127.0.0.1:8080", address)
	}
	token := rand.Text()
	page, err := newPage(token, threeFiles, options.ThreeURL)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	loopback := listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	return &Server{listener, guard{token, host, loopback}, page, newAudience()}, nil
}

// URL opens the page. It holds the token, so whoever has it can drive.
func (s *Server) URL() string {
	address := *s.listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return fmt.Sprintf("http://%v/?token=%s", &address, s.guard.token)
}

// Loopback reports whether only this machine can connect.
func (s *Server) Loopback() bool { return s.guard.loopback }

// Close frees the port. Closing again does nothing.
func (s *Server) Close() { _ = s.listener.Close() }

// Serve runs a source on the calling goroutine and shows it, until ctx ends, which
// is no error, or the source fails. It then closes the server, but not the source.
func (s *Server) Serve(ctx context.Context, source Source) error {
	ctx, stop := context.WithCancel(ctx)
	web := &http.Server{
		Handler:           s.routes(),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       time.Minute,
	}
	var serving sync.WaitGroup
	serving.Go(func() { _ = web.Serve(s.listener) })
	defer serving.Wait()
	defer web.Close()
	defer stop()

	show, err := newShow(source, s.tabs)
	if err != nil {
		return err
	}
	return show.run(ctx)
}

// routes puts all but the front page under the token, so that the modules' relative
// imports carry it without a cookie, which every port of the host would get.
func (s *Server) routes() http.Handler {
	prefix := "/" + s.guard.token
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", s.page.serveIndex)
	routes.Handle("GET "+prefix+"/page/{file}", serveFrom(pageFiles, "page"))
	routes.Handle("GET "+prefix+"/three/{file}", serveFrom(s.page.three, "three"))
	routes.HandleFunc("GET "+prefix+"/socket", s.tabs.serveSocket)
	return s.guard.protect(routes)
}
