package viewer

import (
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// guard keeps out other sites' pages, and anyone without the printed URL.
type guard struct {
	token    string
	host     string // as given to Listen
	loopback bool
}

func (g guard) protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Referrer-Policy", "no-referrer") // or the CDN would see the token
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if refusal := g.refusal(r); refusal != "" {
			http.Error(w, refusal, http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (g guard) refusal(r *http.Request) string {
	origin := r.Header.Get("Origin")
	token, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	if r.URL.Path == "/" {
		token = r.URL.Query().Get("token")
	}
	switch {
	case !g.knowsHost(r.Host):
		return "This server does not answer to that host name. Use its address, or give the name to --listen."
	case origin != "" && origin != "http://"+r.Host:
		return "This server answers only its own page."
	case subtle.ConstantTimeCompare([]byte(token), []byte(g.token)) != 1:
		return "The token is wrong or missing. Open the whole URL that hoverkit printed; it changes at each start."
	}
	return ""
}

// knowsHost refuses names that someone else could point at this machine. Any port
// will do, so that a tunnel works.
func (g guard) knowsHost(header string) bool {
	host := (&url.URL{Host: header}).Hostname()
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || !g.loopback
	}
	return host != "" && (strings.EqualFold(host, "localhost") || strings.EqualFold(host, g.host))
}
