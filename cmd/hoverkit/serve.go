package main

import (
	"cmp"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"

	"github.com/hoverkit/hoverkit/internal/netscene"
	"github.com/hoverkit/hoverkit/netcode"
	"github.com/hoverkit/hoverkit/scenes"
)

type serveCommand struct {
	sceneFlags
	Engine     string      `default:"bullet" help:"The physics engine: ${engines}."`
	Threads    threadCount `default:"1" placeholder:"N" help:"How many cores to use; by default one."`
	Listen     string      `default:"127.0.0.1:0" placeholder:"HOST:PORT" help:"The UDP port to serve on; by default a free one on loopback."`
	Token      string      `env:"HOVERKIT_TOKEN" help:"The secret that players need; by default a random one."`
	Cert       string      `and:"tls" placeholder:"FILE" help:"Your own PEM certificate, in place of a new one."`
	Key        string      `and:"tls" placeholder:"FILE" help:"Its PEM key."`
	MaxClients int         `default:"64" placeholder:"N" help:"How many may be connected at once; by default 64."`
	StateRate  float64     `default:"20" placeholder:"N" help:"States a second to each client; by default 20."`
}

func (*serveCommand) Help() string {
	return `The first line printed is the address to give to players. They take the scene's crafts in order, and then copies of the first. It runs until Ctrl-C. Examples:

	hoverkit serve race
	hoverkit serve carrier --listen 0.0.0.0:7777 --max-clients 8`
}

func (c *serveCommand) Run(a *app) error {
	if c.MaxClients < 1 || !(c.StateRate >= 2 && c.StateRate <= 240) {
		return errors.New("--max-clients must be at least 1, and --state-rate from 2 to 240")
	}
	engine, err := findEngine(c.Engine)
	if err != nil {
		return err
	}
	scene, err := c.load()
	if err != nil {
		return err
	}
	run, err := scene.Start(engine, scenes.Options{Threads: int(c.Threads)})
	if err != nil {
		return err
	}
	defer run.Close()
	listener, err := c.listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	log, token := slog.New(slog.NewTextHandler(a.stderr, nil)), cmp.Or(c.Token, rand.Text())
	server, err := netscene.Serve(run, listener, netcode.ServerDef{
		Token: token, MaxClients: c.MaxClients, StateRate: c.StateRate, Logger: log,
	})
	if err != nil {
		return err
	}
	fmt.Fprintln(a.stdout, listener.Address(token))
	if host, _, _ := net.SplitHostPort(c.Listen); host == "" || net.ParseIP(host).IsUnspecified() {
		log.Info("listening on all interfaces; for other machines, put this one's name in the address")
	}
	log.Info("serving", "scene", scene.Name(), "crafts", len(run.Crafts()))
	if err := cmp.Or(server.Run(a.ctx), server.Close()); err != nil {
		a.printError(err)
		return errFailed
	}
	log.Info("stopped")
	return nil
}

func (c *serveCommand) listen() (*netcode.QUICListener, error) {
	if c.Cert == "" {
		return netcode.Listen(c.Listen, nil)
	}
	certificate, err := tls.LoadX509KeyPair(c.Cert, c.Key)
	if err != nil {
		return nil, fmt.Errorf("reading the certificate %s and the key %s: %w", c.Cert, c.Key, err)
	}
	return netcode.Listen(c.Listen, &tls.Config{Certificates: []tls.Certificate{certificate}})
}
