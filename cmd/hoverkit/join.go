package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hoverkit/hoverkit/internal/netscene"
	"github.com/hoverkit/hoverkit/netcode"
	"github.com/hoverkit/hoverkit/physics"
)

type joinCommand struct {
	Address string `arg:"" help:"The line that \"hoverkit serve\" printed. Quote it."`
	pageFlags
	Name        string   `help:"Your name, for the server's log."`
	Engine      string   `help:"The physics engine: ${engines}. By default the server's."`
	Interpolate bool     `help:"Simulate nothing: show the server's states, a little late."`
	InputRate   float64  `default:"30" placeholder:"N" help:"The most input datagrams a second; by default 30."`
	KeepAlive   float64  `default:"0.2" placeholder:"SECONDS" help:"The time between them while the input holds; by default 0.2."`
	Headless    *float64 `placeholder:"SECONDS" help:"Open no page: drive this long by the craft's script or autopilot, and print measures."`
	JSON        bool     `help:"Print those as one JSON object."`
}

func (*joinCommand) Help() string {
	return `The scene and its assets come from the server, and stay in memory. Examples:

	hoverkit join 'hoverkit://127.0.0.1:7777?token=...&cert=...'
	hoverkit join "$ADDRESS" --headless 10 --json`
}

func (c *joinCommand) check() error {
	const year = 365 * 24 * 3600
	switch {
	case c.Headless != nil && !(*c.Headless > 0 && *c.Headless <= year):
		return fmt.Errorf("--headless is %v; give a positive number of seconds, up to a year", *c.Headless)
	case c.JSON && c.Headless == nil:
		return errors.New("--json needs --headless SECONDS")
	case !(c.InputRate >= 2 && c.InputRate <= 240):
		return fmt.Errorf("--input-rate is %v; give 2 to 240", c.InputRate)
	case !(c.KeepAlive > 0 && c.KeepAlive < 1):
		return fmt.Errorf("--keep-alive is %v; give more than 0 and less than 1 second", c.KeepAlive)
	case c.Engine != "":
		_, err := findEngine(c.Engine)
		return err
	}
	return nil
}

func (c *joinCommand) Run(a *app) error {
	address, err := netcode.ParseAddress(c.Address)
	if err = cmp.Or(err, c.check()); err != nil {
		return err
	}
	show := func(s *session) error { return c.driveHeadless(a, s) }
	if c.Headless == nil {
		server, err := c.listen()
		if err != nil {
			return err
		}
		defer server.Close()
		show = func(s *session) error { return a.showPage(server, c.pageFlags, &joinedPage{session: s}) }
	}
	guest := &netscene.Guest{Threads: 1, Engine: func(name string) (physics.Engine, error) { return findEngine(cmp.Or(c.Engine, name)) }}
	defer guest.Close()
	client, err := netcode.Connect(a.ctx, address, guest.Hook(netcode.ClientDef{
		Name: c.Name, Interpolate: c.Interpolate, InputRate: c.InputRate, KeepAlive: time.Duration(c.KeepAlive * float64(time.Second)),
	}))
	if err != nil {
		return err
	}
	defer client.Close()
	ctx, cancel := context.WithCancel(a.ctx)
	defer cancel()
	if err = show(&session{ctx: ctx, address: address, client: client, guest: guest}); err != nil && a.ctx.Err() == nil {
		a.printError(err)
		return errFailed
	}
	return err
}

// redialTime is how long a lost server is tried for: as long as it keeps the craft.
const redialTime = 30 * time.Second

// session is a client that reconnects when the server falls silent.
type session struct {
	ctx     context.Context
	address netcode.Address
	client  *netcode.Client
	guest   *netscene.Guest
	redial  chan netcode.Conn // nil unless one is under way
}

func (s *session) advance(elapsed time.Duration) error {
	err := s.client.Advance(elapsed)
	var why *netcode.CloseError
	if !errors.As(err, &why) || why.Code != netcode.CloseTimeout {
		return err
	}
	if s.redial == nil {
		s.redial = make(chan netcode.Conn, 1)
		go func(done chan<- netcode.Conn) { done <- s.dial() }(s.redial)
	}
	select {
	case conn := <-s.redial:
		if s.redial = nil; conn == nil {
			return fmt.Errorf("%w, and it could not be made again", err)
		}
		return s.client.Reconnect(conn)
	default:
		return nil
	}
}

func (s *session) dial() netcode.Conn {
	ctx, cancel := context.WithTimeout(s.ctx, redialTime)
	defer cancel()
	for {
		conn, err := netcode.Dial(ctx, s.address, nil)
		if err == nil || errors.Is(err, netcode.ErrCertificate) {
			return conn
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Second / 2):
		}
	}
}
